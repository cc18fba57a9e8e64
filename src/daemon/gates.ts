import type { MiddlewareHandler } from "hono"
import { bodyLimit } from "hono/body-limit"
import { CairnError, errorBody } from "../platform/errors"
import { OWNER, type Principal } from "../tools/host"
import type { Listening } from "./app"

export interface Gated {
  Variables: { principal: Principal }
}

/** Keeps out web pages: a foreign Host is DNS rebinding, and a foreign Origin is another site or another local port. */
export function localOnly(daemon: Listening): MiddlewareHandler {
  return (c, next) => {
    const hosts = [`127.0.0.1:${daemon.port}`, `localhost:${daemon.port}`]
    const origin = c.req.header("origin")
    if (!hosts.includes(c.req.header("host") ?? ""))
      throw new CairnError("forbidden", `the Host header must be ${hosts[0]}`)
    if (origin !== undefined && !hosts.some((host) => origin === `http://${host}`)) {
      throw new CairnError("forbidden", "requests from other origins are refused")
    }
    return next()
  }
}

/** A bearer token, or on the routes that the dashboard uses, its session. */
export function authenticated(daemon: Listening, hasSession: (request: Request) => boolean): MiddlewareHandler<Gated> {
  return (c, next) => {
    const token = c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1]
    const isDashboard = !token && /^\/api\/(tools\/|activity$)/.test(c.req.path) && hasSession(c.req.raw)
    const principal = isDashboard ? OWNER : daemon.keyring.principalFor(token ?? "")
    if (!principal)
      throw new CairnError("unauthorized", "send `Authorization: Bearer TOKEN`; `cairn token` prints the token")
    c.set("principal", principal)
    return next()
  }
}

export const ownerOnly: MiddlewareHandler<Gated> = (c, next) => {
  if (c.get("principal") !== OWNER) throw new CairnError("forbidden", "only the owner's token may do this")
  return next()
}

export function limitedBody(daemon: Listening): MiddlewareHandler {
  return (c, next) => {
    const maxSize = daemon.host.settings.maxBodyBytes
    if (Number(c.req.header("content-length")) <= maxSize) return next()
    const error = errorBody(
      new CairnError("invalid_argument", `the body is over ${maxSize} bytes, the maxBodyBytes setting`),
    )
    return bodyLimit({ maxSize, onError: () => c.json({ error }, 413) })(c, next)
  }
}

/** Counts the calls in hand. One that is refused here has not begun, so it is safe to repeat. */
export function admitted(daemon: Listening): MiddlewareHandler {
  return async (c, next) => {
    const { maxConcurrentCalls } = daemon.host.settings
    if (daemon.stopping) throw new CairnError("unavailable", "the daemon is stopping; connect again")
    if (daemon.activity.inFlight >= maxConcurrentCalls) {
      throw new CairnError("busy", `${maxConcurrentCalls} calls are in hand, the maxConcurrentCalls setting; ask again`)
    }
    const end = daemon.activity.begin()
    await next()
    if (!c.res.headers.get("content-type")?.startsWith("text/event-stream")) return end()
    const { readable, writable } = new TransformStream()
    c.res.body!.pipeTo(writable).then(end, end)
    c.res = new Response(readable, c.res)
  }
}
