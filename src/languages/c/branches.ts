import type { Overlay } from "../../syntax/overlay"

/** Where the code read so far has ended up. */
export interface Position {
  braces: number
  parens: number
  /** The last token. */
  last: string
}

interface Conditional {
  entry: Position
  /** Its remaining branches are left out. */
  settled?: boolean
}

const BOUNDARIES = new Set(["", ";", "{", "}", ",", ":"])
/** The shortest directive that starts a branch is `#else`. */
const ROOM = "#else".length

/**
 * Joins the branches of `#if` into one text that parses. Branches that are whole statements simply follow each other.
 * One that leaves a block open is closed over the `#else`. Only where it stops in mid-phrase are the others left out.
 */
export class Branches {
  private readonly open: Conditional[] = []
  private leftOut = 0

  constructor(private readonly overlay: Overlay) {}

  /** Whether the text that comes now is left out. */
  get skipping(): boolean {
    return this.leftOut > 0
  }

  /** Takes in the directive at `start`, which is already blank, and returns the tokens that it writes there. */
  directive(name: string, start: number, position: Position): string {
    const current = this.open.at(-1)
    if (name.startsWith("if")) this.open.push({ entry: { ...position } })
    else if (name === "endif" && this.open.pop()?.settled) this.leftOut--
    else if (name.startsWith("el") && current && !this.skipping) {
      const joint = jointBetween(current.entry, position)
      if (joint !== undefined && joint.length <= ROOM) {
        this.overlay.write(start, joint)
        return joint
      }
      current.settled = true
      this.leftOut++
    }
    return ""
  }
}

/** What leads from the end of one branch back to where the next one starts, if anything does. */
function jointBetween(entry: Position, end: Position): string | undefined {
  if (end.parens !== entry.parens) return undefined
  const opened = end.braces - entry.braces
  const braces = opened > 0 ? "}".repeat(opened) : "{".repeat(-opened)
  if (BOUNDARIES.has(end.last) && (BOUNDARIES.has(entry.last) || entry.last === "(")) return braces
  if (end.parens > 0) return undefined
  if (BOUNDARIES.has(end.last)) return entry.last === ")" || entry.last === "else" ? braces : undefined
  const standsAlone = end.last === ")" && entry.last !== "," && BOUNDARIES.has(entry.last)
  return standsAlone || entry.last === "=" || entry.last === "return" ? `;${braces}` : undefined
}
