import { homedir } from "node:os"
import { join } from "node:path"
import ignore, { type Ignore } from "ignore"
import { readText } from "../platform/files"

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
  constructor(private readonly layers: Layer[] = []) {}

  /** These rules and those of `file`, which overrule them. A file that cannot be read has none. */
  with(file: string, folder: string): IgnoreRules {
    const text = readQuietly(file)
    if (!text) return this
    const base = folder && `${folder}/`
    const reopened = [...text.matchAll(/^!\/?([^*?[\n]*\/)/gm)].map((match) => base + match[1])
    return new IgnoreRules([{ base, file, matcher: matcher().add(text), reopened }, ...this.layers])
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
        matcher: matcher()
          .add(layer.matcher)
          .add(`!/${relative.replace(/[*?[\]\\]/g, "\\$&")}/`),
      }
    })
    return layers.some((layer, at) => layer !== this.layers[at]) ? new IgnoreRules(layers) : this
  }
}

function matcher(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true })
}

/** The user's `core.excludesFile`, from the config files that usually set it. */
export function globalExcludesFile(gitFolder: string): string {
  const xdg = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git")
  for (const config of [join(gitFolder, "config"), join(homedir(), ".gitconfig"), join(xdg, "config")]) {
    const path = readQuietly(config)?.match(/^\s*excludesfile\s*=\s*"?([^"\n]+?)"?\s*$/im)?.[1]
    if (path) return path.replace(/^~(?=\/)/, homedir())
  }
  return join(xdg, "ignore")
}

function readQuietly(path: string): string | undefined {
  try {
    return readText(path)
  } catch {
    return undefined // git, too, goes on without an ignore file that it may not read
  }
}
