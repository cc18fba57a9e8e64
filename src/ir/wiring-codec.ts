import type { ExprReader, ExprWriter } from "./expr-codec"
import type { StreamReader, StreamWriter } from "./stream"
import { type Router, type Text, TIE_KINDS, type Wiring } from "./wiring"

const ROUTER_KINDS = ["made", "named", "parameter", "result", "shared"] as const

export function writeText(text: Text, stream: StreamWriter, exprs: ExprWriter): void {
  stream.list(text, (part) => {
    stream.flag(typeof part === "string")
    if (typeof part === "string") stream.string(part)
    else exprs.expr(part)
  })
}

export function readText(stream: StreamReader, { expr }: ExprReader): Text {
  return stream.list(() => (stream.flag() ? stream.string() : expr()))
}

export function writeWiring(wiring: Wiring, stream: StreamWriter, exprs: ExprWriter): void {
  stream.list(wiring.frameworks, (name) => stream.string(name))
  stream.list(wiring.routers, (router) => writeRouter(router, stream, exprs))
  stream.list(wiring.ties, ({ how, child, parent, prefix }) => {
    stream.count(TIE_KINDS.indexOf(how))
    stream.integer(child)
    stream.integer(parent)
    writeText(prefix, stream, exprs)
  })
  stream.list(wiring.routes, ({ decl, framework, router, method, path, name, handlers }) => {
    stream.count(decl)
    stream.string(framework)
    stream.integer(router)
    stream.string(method)
    writeText(path, stream, exprs)
    stream.string(name)
    stream.list(handlers, (handler) => exprs.expr(handler))
  })
  stream.list(wiring.requests, ({ line, column, source, framework, client, method, url, isSure }) => {
    stream.count(line)
    stream.count(column)
    stream.integer(source)
    stream.string(framework)
    stream.integer(client)
    stream.string(method)
    writeText(url, stream, exprs)
    stream.flag(isSure)
  })
  stream.list(wiring.offers, ({ key, target }) => {
    stream.string(key)
    exprs.expr(target)
  })
}

export function readWiring(stream: StreamReader, exprs: ExprReader): Wiring {
  return {
    frameworks: stream.list(() => stream.string()),
    routers: stream.list(() => readRouter(stream, exprs)),
    ties: stream.list(() => ({
      how: stream.oneOf(TIE_KINDS),
      child: stream.integer(),
      parent: stream.integer(),
      prefix: readText(stream, exprs),
    })),
    routes: stream.list(() => ({
      decl: stream.count(),
      framework: stream.string(),
      router: stream.integer(),
      method: stream.string(),
      path: readText(stream, exprs),
      name: stream.string(),
      handlers: stream.list(exprs.expr),
    })),
    requests: stream.list(() => ({
      line: stream.count(),
      column: stream.count(),
      source: stream.integer(),
      framework: stream.string(),
      client: stream.integer(),
      method: stream.string(),
      url: readText(stream, exprs),
      isSure: stream.flag(),
    })),
    offers: stream.list(() => ({ key: stream.string(), target: exprs.expr() })),
  }
}

function writeRouter(router: Router, stream: StreamWriter, exprs: ExprWriter): void {
  stream.count(ROUTER_KINDS.indexOf(router.k))
  if ("of" in router) exprs.expr(router.of)
  switch (router.k) {
    case "made":
      stream.string(router.framework)
      stream.flag(router.isPart)
      break
    case "parameter":
      stream.integer(router.position)
      stream.integer(router.pathAt)
      stream.flag(router.isGroup)
      break
    case "result":
      stream.integer(router.receiver)
      break
    case "shared":
      stream.string(router.name)
      break
  }
}

function readRouter(stream: StreamReader, { expr }: ExprReader): Router {
  const k = stream.oneOf(ROUTER_KINDS)
  switch (k) {
    case "made":
      return { k, framework: stream.string(), isPart: stream.flag() }
    case "named":
      return { k, of: expr() }
    case "parameter":
      return { k, of: expr(), position: stream.integer(), pathAt: stream.integer(), isGroup: stream.flag() }
    case "result":
      return { k, of: expr(), receiver: stream.integer() }
    case "shared":
      return { k, name: stream.string() }
  }
}
