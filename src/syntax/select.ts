import type { SyntaxNode } from "./node"

/**
 * A way down from a node. Steps are joined by `/`, and each is a field, a node type, a child's position, `*` for every
 * child or `.` for the node itself. Several ways are joined by spaces.
 */
export type Selector = string

const MAX_TEXT = 2000
const parsed = new Map<Selector, string[][]>()

export function selectAll(node: SyntaxNode, selector: Selector | undefined): SyntaxNode[] {
  if (selector === undefined) return []
  let ways = parsed.get(selector)
  if (!ways) {
    ways = selector.split(" ").map((way) => way.split("/"))
    parsed.set(selector, ways)
  }
  const found: SyntaxNode[] = []
  for (const steps of ways) descend(node, steps, 0, found)
  return found
}

export function select(node: SyntaxNode, selector: Selector | undefined): SyntaxNode | undefined {
  return selectAll(node, selector)[0]
}

/** The text of what is selected, or "" if that is missing or too long to be a name or a path. */
export function textOf(node: SyntaxNode, selector: Selector = "."): string {
  const found = select(node, selector)
  return found && found.end - found.start <= MAX_TEXT ? found.text : ""
}

export function textsOf(node: SyntaxNode, selector: Selector): string[] {
  return selectAll(node, selector).map((found) => textOf(found))
}

export function unquote(text: string): string {
  return text.replace(/^["'<]|["'>]$/g, "")
}

function descend(node: SyntaxNode, steps: string[], depth: number, found: SyntaxNode[]): void {
  const step = steps[depth]
  if (step === undefined || step === ".") {
    found.push(node)
    return
  }
  const position = step <= "9" && step !== "*" ? Number(step) : -1
  const { children } = node
  for (const [at, child] of children.entries()) {
    if (at === position || step === "*" || child.role === step || child.type === step)
      descend(child, steps, depth + 1, found)
  }
}
