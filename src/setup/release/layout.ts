import { existsSync } from "node:fs"
import { CairnError } from "../../platform/errors"

// Where things are under a release address. It is GitHub's layout, and install.sh follows it too.

export const TARGETS = [
  "linux-x64",
  "linux-arm64",
  "linux-x64-musl",
  "linux-arm64-musl",
  "darwin-x64",
  "darwin-arm64",
] as const
export type Target = (typeof TARGETS)[number]

export const LATEST = "latest/download"
export const MANIFEST = "manifest.json"
export const CHECKSUMS = "checksums.txt"
export const VERSION_PATTERN = /^\d+\.\d+\.\d+(-[\w.-]+)?$/

export interface Manifest {
  format: 1
  version: string
  archives: Partial<Record<Target, { file: string; sha256: string; bytes: number }>>
}

export function versionFolder(version: string): string {
  return `download/v${version}`
}

export function archiveName(target: Target): string {
  return `cairn-${target}.tar.gz`
}

/** `build.ts` stamps it in, so that an update stays with the same C library on a system that has both. */
declare const CAIRN_TARGET: Target | undefined

export function ownTarget(): Target {
  if (typeof CAIRN_TARGET === "string") return CAIRN_TARGET
  // A glibc system may have musl's loader too, but not the other way round.
  const [glibc, musl] =
    process.arch === "x64"
      ? ["/lib64/ld-linux-x86-64.so.2", "/lib/ld-musl-x86_64.so.1"]
      : ["/lib/ld-linux-aarch64.so.1", "/lib/ld-musl-aarch64.so.1"]
  const isMusl = existsSync(musl) && (existsSync("/etc/alpine-release") || !existsSync(glibc))
  const name = `${process.platform}-${process.arch}${isMusl ? "-musl" : ""}`
  const target = TARGETS.find((known) => known === name)
  if (!target) throw new CairnError("unavailable", `cairn has no release for ${name}; build it from source`)
  return target
}
