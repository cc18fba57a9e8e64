import { statSync } from "node:fs"
import ignore, { type Ignore } from "ignore"
import { readText } from "../platform/files"

/** Every pattern is tried on every path. */
export const MAX_RULES_BYTES = 1024 * 1024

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
    const text = readRules(file)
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

function readRules(path: string): string | undefined {
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0
    return size > 0 && size <= MAX_RULES_BYTES ? readText(path) : undefined
  } catch {
    return undefined // git, too, goes on without an ignore file that it may not read
  }
}
