import * as v from "valibot"
import { CairnError } from "../../platform/errors"

export interface Frame {
  /** Without a path, this is a linker's name. */
  name: string
  path?: string
  line?: number
}

/** A node of a call tree. Its parent comes before it in the list. */
export interface StackNode {
  frame: Frame
  parent: StackNode | undefined
  /** The samples taken in it and in all that it called. */
  samples: number
}

const MAX_NODES = 2_000_000
/** Longer ones are C++ templates, which are never in the forms that name a file. */
const MAX_FRAME_WITH_PATH = 1000

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const CPU_PROFILE = v.object({
  nodes: v.array(
    v.object({
      id: count,
      callFrame: v.object({ functionName: v.string(), url: v.optional(v.string(), ""), lineNumber: v.number() }),
      hitCount: v.optional(count, 0),
      children: v.optional(v.array(count), []),
    }),
  ),
  samples: v.optional(v.array(count)),
})

/** Reads a V8 CPU profile or folded stacks. */
export function parseProfile(text: string): StackNode[] {
  // Xdebug's stacks start with the frame `{main}`.
  const tree = /^\s*\{\s*["}]/.test(text) ? parseCpuProfile(text) : parseFolded(text)
  if (tree.length === 0) throw malformedProfile("it holds no stacks")
  return tree
}

export function malformedProfile(cause: string): CairnError {
  const fix = "give a .cpuprofile or folded stacks"
  return new CairnError("invalid_argument", `the profile is malformed (${cause})`, { fix })
}

function parseCpuProfile(text: string): StackNode[] {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), CPU_PROFILE), text, { abortEarly: true })
  if (!parsed.success) {
    const field = v.getDotPath(parsed.issues[0])
    throw malformedProfile(field ? `${field} is missing or wrong` : "it is not valid JSON")
  }
  const { nodes, samples } = parsed.output
  if (nodes.length > MAX_NODES) throw tooLarge()
  const hits = new Map<number, number>()
  for (const id of samples ?? []) hits.set(id, (hits.get(id) ?? 0) + 1)
  const unvisited = new Map(nodes.map((node) => [node.id, node]))
  const pending: { id: number; parent?: StackNode }[] = nodes.slice(0, 1)
  const tree: StackNode[] = []
  for (const { id, parent } of pending) {
    const node = unvisited.get(id)
    if (!node) throw malformedProfile(`node ${id} is missing, or has two parents`)
    unvisited.delete(id)
    const { functionName: name, url, lineNumber } = node.callFrame
    const frame = { name, path: pathOf(url), line: lineNumber + 1 }
    const visited = { frame, parent, samples: samples ? (hits.get(id) ?? 0) : node.hitCount }
    tree.push(visited)
    for (const child of node.children) pending.push({ id: child, parent: visited })
  }
  for (const { parent, samples: own } of tree.toReversed()) if (parent) parent.samples += own
  return tree
}

function pathOf(url: string): string {
  const path = /^(file|https?):/.test(url) ? URL.parse(url)?.pathname : undefined
  if (path === undefined) return url
  try {
    return decodeURIComponent(path)
  } catch {
    return path // a percent sign that stands for itself
  }
}

function parseFolded(text: string): StackNode[] {
  const tree: StackNode[] = []
  const frames = new Map<string, Frame>()
  const children = new Map<StackNode | undefined, Map<Frame, StackNode>>()
  const childOf = (parent: StackNode | undefined, written: string): StackNode => {
    const frame = frames.getOrInsertComputed(written, foldedFrame)
    const siblings = children.getOrInsertComputed(parent, () => new Map())
    return siblings.getOrInsertComputed(frame, () => {
      const node = { frame, parent, samples: 0 }
      if (tree.push(node) > MAX_NODES) throw tooLarge()
      return node
    })
  }
  for (const [at, untrimmed] of text.split(/\r\n?|\n/).entries()) {
    const line = untrimmed.trim()
    if (line === "" || line.startsWith("#")) continue
    const blank = Math.max(line.lastIndexOf(" "), line.lastIndexOf("\t"))
    const samples = line.slice(blank + 1)
    // py-spy writes the count alone for the samples that had no frame.
    if (!/^\d{1,18}(\.\d+)?$/.test(samples)) throw malformedProfile(`line ${at + 1} is not \`frame;frame COUNT\``)
    let node: StackNode | undefined
    for (const written of blank < 0 ? [] : line.slice(0, blank).split(FRAME_SEPARATOR)) {
      node = childOf(node, written)
      node.samples += Math.round(Number(samples))
    }
  }
  return tree
}

/** Not the semicolon of a Rust array type, `[u8; 4]`, nor that of a JVM class, `Lshop/Cart;::total`. */
const FRAME_SEPARATOR = /;(?! \w+\]|::)/
const PY_SPY_FRAME = /^(?<name>.+?) \((?<path>[^()]*(?:\([^()]*\)[^()]*)*\.\w+)(?::(?<line>\d+))?\)$/
const NODE_PERF_FRAME = /^(?:JS|LazyCompile|Function):[*~^+]?(?<name>\S*) (?<path>.+?):(?<line>\d+)(?::\d+)?$/

function foldedFrame(written: string): Frame {
  const frame = written.trim().replace(/_\[\w\]$/, "")
  const match = frame.length > MAX_FRAME_WITH_PATH ? null : (frame.match(PY_SPY_FRAME) ?? frame.match(NODE_PERF_FRAME))
  const { name = frame, path, line } = match?.groups ?? {}
  return { name, path: path && pathOf(path), line: line ? Number(line) : undefined }
}

function tooLarge(): CairnError {
  const problem = `the profile has over ${MAX_NODES} distinct stacks`
  return new CairnError("invalid_argument", problem, { fix: "profile a shorter run" })
}
