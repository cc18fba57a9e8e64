import { Flag } from "../facts"
import { preferring } from "../lists"
import { baseName } from "../paths"
import type { SourceFile, Sym } from "../rules"

const PLATFORMS = new Set(
  `aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos
   386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm`.split(/\s+/),
)
const DEFAULT_TAGS = /^(linux|unix|amd64|gc|cgo|go1\.\d+)$/

/** Whether a build for Linux on amd64 takes the file. Of twins, that one's declarations are the usual answer. */
export function isInDefaultBuild(path: string, header: string): boolean {
  const constraint = header.match(/^\/\/go:build (.+)/m)?.[1]
  return platformsOf(path).every((tag) => DEFAULT_TAGS.test(tag)) && (!constraint || holds(constraint))
}

/** Chooses among twins: for a file of another platform, those whose names say the same one. */
export function forPlatformOf(symbols: Sym[], from: SourceFile): Sym[] {
  let twins = preferring(symbols, ({ file }) => file === from)
  if (!from.path.endsWith("_test.go")) twins = preferring(twins, ({ file }) => !file.path.endsWith("_test.go"))
  if (twins.length === 1) return twins
  const own = platformsOfFile(from)
  for (const tag of own) twins = preferring(twins, ({ file }) => platformsOfFile(file).includes(tag))
  if (!isInactive(from)) return preferring(twins, ({ file }) => !isInactive(file))
  return preferring(twins, ({ file }) => platformsOfFile(file).every((tag) => own.includes(tag) || tag === "amd64"))
}

const isInactive = ({ surface }: SourceFile): boolean => Boolean((surface.decls[0]?.flags ?? 0) & Flag.inactive)

const platforms = new WeakMap<SourceFile, string[]>()
const platformsOfFile = (file: SourceFile): string[] => platforms.getOrInsertComputed(file, () => platformsOf(file.path))

function platformsOf(path: string): string[] {
  return baseName(path)
    .replace(/(_test)?\.go$/, "")
    .split("_")
    .slice(1)
    .slice(-2)
    .filter((word) => PLATFORMS.has(word))
}

function holds(constraint: string): boolean {
  let text = constraint.replace(/[\w.]+/g, (tag) => (DEFAULT_TAGS.test(tag) ? "1" : "0")).replace(/\s/g, "")
  const flat = (part: string): string =>
    String(+part.split("||").some((terms) => terms.split("&&").every((term) => term === "1" || term === "!0")))
  for (let before = ""; before !== text; )
    [before, text] = [text, text.replace(/\(([^()]*)\)/g, (_, part) => flat(part))]
  return flat(text) === "1"
}
