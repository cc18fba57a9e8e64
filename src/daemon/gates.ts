import { timingSafeEqual } from "node:crypto"
import type { MiddlewareHandler } from "hono"
import { CairnError } from "../platform/errors"
import { OWNER, type Principal } from "../tools/host"

export interface Gated {
  Variables: { principal: Principal }
}

/** Keeps out web pages: a foreign Host is DNS rebinding, and a foreign Origin is another site or another local port. */
export function localOnly(port: () => number): MiddlewareHandler {
  return (c, next) => {
    const hosts = [`127.0.0.1:${port()}`, `localhost:${port()}`]
    const origin = c.req.header("origin")
    if (!hosts.includes(c.req.header("host") ?? ""))
      throw new CairnError("forbidden", `the Host header must be ${hosts[0]}`)
    if (origin !== undefined && !hosts.some((host) => origin === `http://${host}`))
      throw new CairnError("forbidden", "requests from other origins are refused")
    return next()
  }
}

export function bearer(token: () => string): MiddlewareHandler<Gated> {
  const digest = (text: string): Buffer => new Bun.CryptoHasher("sha256").update(text).digest()
  return (c, next) => {
    const given = c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? ""
    if (!timingSafeEqual(digest(given), digest(token()))) {
      throw new CairnError("unauthorized", "send `Authorization: Bearer TOKEN`, with the token from the data folder")
    }
    c.set("principal", OWNER)
    return next()
  }
}
