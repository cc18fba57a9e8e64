import { fileURLToPath } from "node:url"
import * as v from "valibot"
import { CairnError } from "../../platform/errors"

export interface Frame {
  name: string
  path?: string
  line?: number
}

/** A node of a call tree. Its parent comes before it in the list. */
export interface StackNode {
  frame: Frame
  parent: number | undefined
  /** The samples taken in it and in all that it called. */
  samples: number
}

const count = v.pipe(v.number(), v.integer(), v.minValue(0))
const CPU_PROFILE = v.object({
  nodes: v.pipe(
    v.array(
      v.object({
        id: count,
        callFrame: v.object({ functionName: v.string(), url: v.optional(v.string(), ""), lineNumber: v.number() }),
        hitCount: v.optional(count, 0),
        children: v.optional(v.array(count), []),
      }),
    ),
    v.nonEmpty(),
  ),
  samples: v.optional(v.array(count)),
})

/** Reads a V8 CPU profile or folded stacks. */
export function parseProfile(text: string): StackNode[] {
  return text.trimStart().startsWith("{") ? parseCpuProfile(text) : parseFolded(text)
}

function parseCpuProfile(text: string): StackNode[] {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), CPU_PROFILE), text, { abortEarly: true })
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0])
    throw malformed(field ? `${field} is missing or wrong` : "it is not valid JSON")
  }
  const { nodes, samples } = parsed.output
  const hits = samples && Map.groupBy(samples, (id) => id)
  const unvisited = new Map(nodes.map((node) => [node.id, node]))
  const pending: { id: number; parent?: number }[] = [{ id: nodes[0]!.id }]
  const tree: StackNode[] = []
  for (const { id, parent } of pending) {
    const node = unvisited.get(id)
    if (!node) throw malformed(`node ${id} is missing, or has two parents`)
    unvisited.delete(id)
    for (const child of node.children) pending.push({ id: child, parent: tree.length })
    const { functionName: name, url, lineNumber } = node.callFrame
    const frame = { name, path: pathOf(url), line: lineNumber + 1 }
    tree.push({ frame, parent, samples: hits ? (hits.get(id)?.length ?? 0) : node.hitCount })
  }
  for (const { parent, samples: own } of tree.toReversed()) if (parent !== undefined) tree[parent]!.samples += own
  return tree
}

function pathOf(url: string): string {
  if (url.startsWith("file:///")) return fileURLToPath(url)
  return /^https?:/.test(url) ? (URL.parse(url)?.pathname ?? url) : url
}

function parseFolded(text: string): StackNode[] {
  const tree: StackNode[] = []
  const positions = new Map<string, number>()
  for (const [at, line] of text.split("\n").entries()) {
    if (line.trim() === "" || line.startsWith("#")) continue
    const [, stack, samples] = line.trimEnd().match(/^(.*) (\d+)$/) ?? []
    if (stack === undefined) throw malformed(`line ${at + 1} is not \`frame;frame COUNT\``)
    let parent: number | undefined
    for (const written of stack.split(";")) {
      const key = `${parent};${written}`
      if (!positions.has(key)) positions.set(key, tree.push({ frame: foldedFrame(written), parent, samples: 0 }) - 1)
      parent = positions.get(key)!
      tree[parent]!.samples += Number(samples)
    }
  }
  if (tree.length === 0) throw malformed("it holds no stacks")
  return tree
}

const PY_SPY_FRAME = /^(\S+) \((.+?\.\w+)(?::(\d+))?\)$/
const NODE_PERF_FRAME = /^(?:JS|LazyCompile|Function):[*~^+]?(\S*) (.+?):(\d+)(?::\d+)?$/

function foldedFrame(written: string): Frame {
  const frame = written.trim().replace(/_\[\w\]$/, "")
  const [, name, path, line] = frame.match(PY_SPY_FRAME) ?? frame.match(NODE_PERF_FRAME) ?? []
  if (path) return { name: name!, path: pathOf(path), line: line ? Number(line) : undefined }
  // A linker's name, less its module, offset, Rust hash, Go receiver brackets, type arguments and parameters.
  const bare = frame
    .replace(/^.*`|\+0x[0-9a-f]+$|::h[0-9a-f]{16}$/g, "")
    .replace(/\.\(\*?(\w+)\)\./, ".$1.")
    .replace(/<[^<>]*>|\[[^[\]]*\]|\(.*$/g, "")
  return { name: bare.slice(bare.lastIndexOf("/") + 1) }
}

function malformed(cause: string): CairnError {
  return new CairnError("invalid_argument", `the profile is malformed (${cause}); give a .cpuprofile or folded stacks`)
}
