import type { MiddlewareHandler } from "hono"
import { bodyLimit } from "hono/body-limit"
import { clientIdOf } from "../mcp/caller"
import { CairnError, errorBody } from "../platform/errors"
import { OWNER, type Principal } from "../tools/host"
import type { ServedDaemon } from "./served"

export interface Gated {
  Variables: { principal: Principal }
}

/** Keeps out web pages: a foreign Host is DNS rebinding, and a foreign Origin is another site or another local port. */
export function localOnly(daemon: ServedDaemon): MiddlewareHandler {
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
export function authenticated(
  daemon: ServedDaemon,
  hasSession: (request: Request) => boolean,
): MiddlewareHandler<Gated> {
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

export function limitedBody(daemon: ServedDaemon): MiddlewareHandler {
  return (c, next) => {
    const maxSize = daemon.host.settings.maxBodyBytes
    if (Number(c.req.header("content-length")) <= maxSize) return next()
    const error = errorBody(
      new CairnError("invalid_argument", `the body is over ${maxSize} bytes, the maxBodyBytes setting`),
    )
    return bodyLimit({ maxSize, onError: () => c.json({ error }, 413) })(c, next)
  }
}

/**
 * Counts the calls in hand. A client may have only as many as there is room left for, so one alone takes half of the
 * room, two take a third each, and a newcomer finds some. A refused call has not begun, so it is safe to repeat.
 */
export function admitted(daemon: ServedDaemon): MiddlewareHandler<Gated> {
  return async (c, next) => {
    if (daemon.stopping) throw new CairnError("unavailable", "the daemon is stopping; connect again")
    const { activity, host } = daemon
    const client = clientIdOf(c.req.raw, c.get("principal"))
    const own = activity.inFlightFor(client)
    if (own >= host.settings.maxConcurrentCalls - activity.inFlight) {
      const load = `this client has ${own} of the ${activity.inFlight} calls in hand`
      throw new CairnError("busy", `${load}, its share of the maxConcurrentCalls setting; ask again`)
    }
    const end = activity.begin(client)
    await next()
    const stream = c.res.headers.get("content-type")?.startsWith("text/event-stream") && c.res.body
    if (!stream) return end()
    const { readable, writable } = new TransformStream()
    stream.pipeTo(writable).then(end, end)
    c.res = new Response(readable, c.res)
  }
}
