// `build.ts` stamps these in. They are absent when the source runs directly.
declare const CAIRN_VERSION: string | undefined
declare const CAIRN_FINGERPRINT: string | undefined

export const VERSION: string = typeof CAIRN_VERSION === "string" ? CAIRN_VERSION : "0.0.0-dev"
export const FINGERPRINT: string = typeof CAIRN_FINGERPRINT === "string" ? CAIRN_FINGERPRINT : "source"
export const IS_COMPILED: boolean = FINGERPRINT !== "source"
export const PROTOCOL = "cairn/v1"

export function isNewer(version: string, than: string): boolean {
  try {
    return Bun.semver.order(version, than) > 0
  } catch {
    return false // a version that does not parse never wins a handover
  }
}
