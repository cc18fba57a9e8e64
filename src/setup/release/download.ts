import { closeSync, openSync, writeFileSync } from "node:fs"
import { parse } from "jsonc-parser"
import { CairnError, messageOf, systemCode } from "../../platform/errors"
import { archiveName, CHECKSUMS, LATEST, MANIFEST, ownTarget, VERSION_PATTERN, versionFolder } from "./layout"

/** `build.ts` stamps it in. */
declare const CAIRN_DEFAULT_RELEASE_URL: string | undefined

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"]
const SILENCE_MS = 60_000

/** The only network traffic of cairn's that leaves loopback. */
export class Releases {
  private readonly address: string

  constructor() {
    const stamped = typeof CAIRN_DEFAULT_RELEASE_URL === "string" ? CAIRN_DEFAULT_RELEASE_URL : ""
    this.address = (process.env.CAIRN_RELEASE_URL || stamped).replace(/\/+$/, "")
    if (!this.address) {
      throw new CairnError(
        "unavailable",
        "this build has no release address; set CAIRN_RELEASE_URL, or run install.sh in a newer checkout",
      )
    }
    if (!isSafe(this.address)) {
      throw new CairnError("invalid_argument", `CAIRN_RELEASE_URL is "${this.address}"; it must be an https address`)
    }
  }

  async latestVersion(): Promise<string> {
    const path = `${LATEST}/${MANIFEST}`
    const version: unknown = parse(await this.text(path))?.version
    if (typeof version === "string" && VERSION_PATTERN.test(version)) return version
    throw new CairnError("unavailable", `${this.address}/${path} names no version; check CAIRN_RELEASE_URL`)
  }

  /** Saves this platform's archive, and throws unless it has the published checksum. */
  async download(version: string, destination: string): Promise<void> {
    const name = archiveName(ownTarget())
    const lines = (await this.text(`${versionFolder(version)}/${CHECKSUMS}`)).split("\n")
    const expected = lines.map((line) => line.trim().split(/\s+\*?/)).find(([, file]) => file === name)?.[0]
    if (!expected) throw new CairnError("unavailable", `release ${version} has no checksum for ${name}`)
    const hasher = new Bun.CryptoHasher("sha256")
    const descriptor = openSync(destination, "w")
    try {
      await this.read(`${versionFolder(version)}/${name}`, (chunk) => {
        hasher.update(chunk)
        writeFileSync(descriptor, chunk)
      })
    } finally {
      closeSync(descriptor)
    }
    if (hasher.digest("hex") !== expected) throw new CairnError("unavailable", `the checksum of ${name} is wrong`)
  }

  private async text(path: string): Promise<string> {
    const chunks: Uint8Array[] = []
    await this.read(path, (chunk) => chunks.push(chunk))
    return Buffer.concat(chunks).toString()
  }

  private async read(path: string, take: (chunk: Uint8Array) => void): Promise<void> {
    const url = `${this.address}/${path}`
    const stalled = new AbortController()
    const timer = setTimeout(() => stalled.abort(new Error("the server went silent")), SILENCE_MS)
    try {
      const direct = LOOPBACK.includes(new URL(url).hostname) && { proxy: false }
      const response = await fetch(url, { signal: stalled.signal, ...direct } as RequestInit)
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`)
      if (response.redirected && !isSafe(response.url)) throw new Error("it redirects away from https")
      for await (const chunk of response.body) {
        timer.refresh()
        take(chunk)
      }
    } catch (error) {
      if (systemCode(error) === "ENOSPC") throw error
      throw new CairnError(
        "unavailable",
        `could not download ${url} (${messageOf(error).replace(/\. For more.*/, "")})`,
      )
    } finally {
      clearTimeout(timer)
    }
  }
}

/** Checksums come from the same place as the archive, so the way there must be trustworthy. */
function isSafe(address: string): boolean {
  const { protocol, hostname = "" } = URL.parse(address) ?? {}
  return protocol === "https:" || protocol === "file:" || (protocol === "http:" && LOOPBACK.includes(hostname))
}
