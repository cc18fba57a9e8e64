import { Flag } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import type { SourceFile, Sym } from "../../resolve/values"

const SYSTEMS =
  "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos"
const PROCESSORS = "386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x sparc64 wasm"
const SUFFIXES = new Set(`${SYSTEMS} ${PROCESSORS}`.split(" "))
const DEFAULT_TAG = /^(linux|unix|amd64|gc|cgo|go1\.\d+)$/
const MAX_HEADER = 4000

/** Whether the default build, for Linux on amd64, takes in a file. */
export function isBuilt(path: string, source: string): boolean {
  if (!platformOf(path).every((tag) => DEFAULT_TAG.test(tag))) return false
  const [header = ""] = source.slice(0, MAX_HEADER).split(/^package /m, 1)
  const constraint = header.match(/^\/\/go:build (.+)/m)?.[1]
  const lines = constraint
    ? [constraint]
    : [...header.matchAll(/^\/\/ ?\+build (.+)/gm)].map(([, old = ""]) => modernised(old))
  return lines.every((line) => holds(line.match(/[\w.]+|&&|\|\||[!()]/g) ?? []))
}

/** Of twins for several platforms: a file's own platform's, else the default build's if the file is in it. */
export function chooseTwin(symbols: Sym[], from: SourceFile): Sym[] {
  const own = tagsOf(from)
  const nearest = preferring(symbols, ({ file }) => file === from)
  const same = preferring(
    nearest,
    ({ file }) => tagsOf(file).length > 0 && tagsOf(file).every((tag) => own.includes(tag)),
  )
  return isActive(from) ? preferring(same, ({ file }) => isActive(file)) : same
}

const knownTags = new WeakMap<SourceFile, string[]>()
const tagsOf = (file: SourceFile): string[] => knownTags.getOrInsertComputed(file, () => platformOf(file.path))
/** A file is in the build or out of it as a whole. */
const isActive = ({ surface }: SourceFile): boolean => !((surface.decls[0]?.flags ?? 0) & Flag.inactive)

/** The tags that a file's name ends in, as `poll_linux_arm64.go` does. */
function platformOf(path: string): string[] {
  const words = path
    .replace(/(_test)?\.go$/, "")
    .split("_")
    .slice(1)
  return SUFFIXES.has(words.at(-1) ?? "") ? words.slice(-2).filter((word) => SUFFIXES.has(word)) : []
}

const modernised = (line: string): string => line.trim().replaceAll(",", "&&").replace(/\s+/g, "||")

function holds(tokens: string[]): boolean {
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined
  const single = (): boolean => {
    if (take("!")) return !single()
    if (!take("(")) return DEFAULT_TAG.test(tokens.shift() ?? "")
    const inner = either()
    take(")")
    return inner
  }
  const both = (): boolean => [single(), take("&&") ? both() : true].every(Boolean)
  const either = (): boolean => [both(), take("||") && either()].some(Boolean)
  return either()
}
