import { type Term, textOrValue } from "../../ir/terms"
import type { Text } from "../../ir/wiring"

export const ANY = "ANY"
export const VERBS = "get|post|put|patch|delete|options|head"
/** Stands in a route's path for what only running the code would tell. */
export const UNKNOWN_PART = "{?}"

/** The segments of a path's shape that are no plain words. */
export const Segment = { parameter: "*", rest: "**", unknown: "?" } as const

const REST = /^(\*\w*|\{\*+\w*\}|\{\w*(\.\.\.|:path|:\.[*+])\}|<path:\w+>|\[+\.\.\.\w+\]+|:\w+[*+])$/
const HAS_PARAMETER = /[:{<[*]/

/** The segments of a path, with every framework's way of writing a parameter made the same. */
export function shapeOf(path: string): string[] {
  // Parts in brackets are optional, or constrain a parameter. `{$}` ends a path in Go.
  const plain = path.replace(/\([^()]*\)|\{\$\}/g, "").replaceAll(UNKNOWN_PART, "\0")
  return plain.split("/").flatMap((segment) => {
    if (segment.includes("\0")) return Segment.unknown
    if (REST.test(segment)) return Segment.rest
    return HAS_PARAMETER.test(segment) ? Segment.parameter : segment || []
  })
}

/** `(/page/:page)`, `{/:id}`, `/:id?`, `/{id?}`, `/{page=1}` and `/[[lang]]`. */
const OPTIONAL = /\(([/:][^()]*)\)|\{(\/[^{}]*)\}|(\/:\w+)\?|(\/\{[\w:]+)(?:\?|=[^{}]*)\}|(\/\[)\[\w[^\]]*\]\]/
const MAX_OPTIONAL_PARTS = 4

/** The shapes of a path with and without each of its optional parts. */
export function shapesOf(path: string, depth = 0): string[][] {
  const optional = depth < MAX_OPTIONAL_PARTS ? OPTIONAL.exec(path) : null
  if (!optional) return [shapeOf(path)]
  const [whole, ...kept] = optional
  return ["", kept.join("")].flatMap((part) =>
    shapesOf(
      path.replace(whole, () => part),
      depth + 1,
    ),
  )
}

/** Ends a prefix that the next part follows directly. */
export const GLUE = "\uE004"

/** With one slash between the two. */
export function joinPaths(prefix: string, path: string): string {
  if (prefix.endsWith(GLUE) && path) return prefix.slice(0, -GLUE.length) + path
  return prefix && path ? `${prefix.replace(/\/$/, "")}/${path.replace(/^\//, "")}` : prefix + path
}

/** With no slash added: `/users` and `:batch` are `/users:batch`. What is unknown is taken to start with its own. */
export function appendPath(prefix: string, path: string): string {
  return path.startsWith(UNKNOWN_PART) ? joinPaths(prefix, path) : prefix + path
}

export function joinTexts(prefix: Text, path: Text): Text {
  return prefix.length > 0 && path.length > 0 ? [...prefix, "/", ...path] : [...prefix, ...path]
}

/** With a slash at its start, and no two in a row. */
export function wholePath(path: string): string {
  return (/^(\*|\{\?\})/.test(path) ? path : `/${path}`).replaceAll(GLUE, "").replace(/\/{2,}/g, "/")
}

/** A whole path, with no slash at its end. */
export const pathOfParts = (...parts: string[]): string =>
  wholePath(parts.reduce(joinPaths, "")).replace(/(?<=.)\/$/, "")

/** A path that is not written out may still be a constant's. */
export const pathIn = (term: Term | undefined): Text => (term && !term.isNothing ? textOrValue(term) : [])

/** One path, or each of a list. */
export const pathsIn = (term: Term | undefined): Text[] =>
  term?.items?.length ? term.items.map(pathIn) : [pathIn(term?.items ? undefined : term)]

/** Whether a term can be a route's path: it starts like one, or only running the code would tell. */
export function mayBePath(term: Term | undefined): term is Term {
  const [first] = term?.text ?? []
  if (typeof first === "string") return /^[/*]/.test(first)
  return term !== undefined && (term.text !== undefined || term.name !== "" || term.items !== undefined)
}

/** The words of a string, a name such as `RequestMethod.GET`, or a list of either. */
export function wordsIn(term: Term | undefined): string[] {
  const items = term?.items ?? (term ? [term] : [])
  return items.map((item) => item.string ?? item.name).filter(Boolean)
}

/** A regular expression as a path: `^users/(?P<id>\d+)/$` is `users/<id>/`. */
export function regexPath(text: Text): Text {
  return text.map((part) => (typeof part === "string" ? withoutRegex(part) : part))
}

const GROUP = /\((?:\?P?<(\w+)>|(\?:))?((?:\\.|\[(?:\\.|[^\]\\])*\]|[^()[\\])*)\)[?*+]?/

function withoutRegex(pattern: string): string {
  let path = pattern.replace(/^\^|\$$|\\Z$/g, "")
  // Innermost first, so that an outer group takes the place of those in it.
  for (let group = GROUP.exec(path); group; group = GROUP.exec(path)) {
    const [whole, name = "_", isPlain, inside = ""] = group
    const parameter = /^\/?\.[*+]/.test(inside) ? `<path:${name}>` : `<${name}>`
    const kept = whole.endsWith(")") ? inside : ""
    path = path.replace(whole, () => (isPlain ? kept : parameter))
  }
  return path
    .replace(/\/\?/g, "/")
    .replace(/\\([./-])/g, "$1")
    .replace(/\.[*+]/g, "*")
}
