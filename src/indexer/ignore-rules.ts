import { statSync } from "node:fs"
import ignore, { type Ignore } from "ignore"
import { readText } from "../platform/files"

/** Every pattern is tried on every path, and each `**` in one multiplies its cost by the path's depth. */
const MAX_RULES_BYTES = 1024 * 1024
const MAX_PATTERN_LENGTH = 4096
const MAX_GLOBSTARS = 4

interface Layer {
  /** The folder that its patterns are relative to, with a closing slash; "" for the root. */
  base: string
  /** Where the patterns came from. */
  file: string
  matcher: Ignore
  /** The literal folders that its `!` patterns start with. */
  reopened: string[]
}

/** The ignore files that bear on one folder, nearest first. */
export class IgnoreRules {
  constructor(
    private readonly ignoreCase = false,
    private readonly layers: Layer[] = [],
  ) {}

  /** These rules and those of `file`, which overrule them. A file that cannot be read has none. */
  with(file: string, folder: string): IgnoreRules {
    const { text } = readRules(file)
    if (!text) return this
    const base = folder && `${folder}/`
    const reopened = [...text.matchAll(/^!\/?([^*?[\n]*\/)/gm)].map((match) => base + match[1])
    const layer = { base, file, matcher: matcher(this.ignoreCase).add(text), reopened }
    return new IgnoreRules(this.ignoreCase, [layer, ...this.layers])
  }

  /** The nearest file's word on a path, if any has one. */
  verdict(path: string, isFolder: boolean): { ignored: boolean; file: string } | undefined {
    for (const { base, file, matcher } of this.layers) {
      const { ignored, unignored } = matcher.test(path.slice(base.length) + (isFolder ? "/" : ""))
      if (ignored || unignored) return { ignored, file }
    }
    return undefined
  }

  /** Whether a `!` pattern names something under `folder`. */
  reopens(folder: string): boolean {
    return this.layers.some(({ reopened }) => reopened.some((path) => path.startsWith(`${folder}/`)))
  }

  /** The rules for a folder that is entered after all: a layer that ignores it must not condemn everything in it. */
  entering(folder: string): IgnoreRules {
    const layers = this.layers.map((layer) => {
      const relative = folder.slice(layer.base.length)
      if (!layer.matcher.ignores(`${relative}/`)) return layer
      return {
        ...layer,
        matcher: matcher(this.ignoreCase)
          .add(layer.matcher)
          .add(`!/${relative.replace(/[*?[\]\\]/g, "\\$&")}/`),
      }
    })
    return layers.some((layer, at) => layer !== this.layers[at]) ? new IgnoreRules(this.ignoreCase, layers) : this
  }
}

function matcher(ignorecase: boolean): Ignore {
  return ignore({ ignorecase, allowRelativePaths: true })
}

/** The rules of a file that are within the limits, and what is wrong with the rest. */
export function readRules(path: string): { text: string; problem?: string } {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0
    if (size > MAX_RULES_BYTES) return { text: "", problem: `larger than ${MAX_RULES_BYTES} bytes, so not applied` }
    const lines = size === 0 ? [] : (readText(path) ?? "").split("\n")
    const costly = lines.findIndex(isTooCostly)
    const limits = `${MAX_PATTERN_LENGTH} characters or ${MAX_GLOBSTARS} **`
    const problem = costly < 0 ? undefined : `line ${costly + 1} has over ${limits}, so it is not applied`
    return { text: lines.filter((line) => !isTooCostly(line)).join("\n"), problem }
  } catch {
    return { text: "" } // git, too, goes on without an ignore file that it may not read
  }
}

function isTooCostly(line: string): boolean {
  const globstars = line.split("/").filter((part) => part === "**")
  return !line.startsWith("#") && (line.length > MAX_PATTERN_LENGTH || globstars.length > MAX_GLOBSTARS)
}
