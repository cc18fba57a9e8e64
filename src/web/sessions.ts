import { randomBytes, timingSafeEqual } from "node:crypto"

const CODE_MS = 2 * 60_000
export const SESSION_MS = 12 * 60 * 60_000

/**
 * Browsers send a cookie to every port of a host, so any other local server may learn it. A session therefore has a
 * second half, `key`, which the page keeps in storage that only this origin can read.
 */
export interface Session {
  cookie: string
  key: string
}

/** One-time codes, and the sessions that they become. Both live in memory, and end with the daemon. */
export class Sessions {
  private readonly codes = new Map<string, { expires: number }>()
  private readonly sessions = new Map<string, { key: string; expires: number }>()

  newCode(): string {
    this.dropExpired()
    const code = secret()
    this.codes.set(code, { expires: Date.now() + CODE_MS })
    return code
  }

  redeem(code: string): Session | undefined {
    this.dropExpired()
    if (!this.codes.delete(code)) return undefined
    const session = { cookie: secret(), key: secret() }
    this.sessions.set(session.cookie, { key: session.key, expires: Date.now() + SESSION_MS })
    return session
  }

  has({ cookie, key }: Session): boolean {
    this.dropExpired()
    const expected = Buffer.from(this.sessions.get(cookie)?.key ?? "")
    const given = Buffer.from(key)
    return expected.length > 0 && expected.length === given.length && timingSafeEqual(expected, given)
  }

  private dropExpired(): void {
    for (const entries of [this.codes, this.sessions]) {
      for (const [name, { expires }] of entries) if (expires <= Date.now()) entries.delete(name)
    }
  }
}

function secret(): string {
  return randomBytes(24).toString("base64url")
}
