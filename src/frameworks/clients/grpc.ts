// gRPC's generated code names everything after the service: a client of `Rain` is a `RainStub` or a `RainClient`, and its
// server extends `RainServicer` or is given to `RegisterRainServer`. A server offers itself under that name.
import { camelize, underscore } from "inflection"
import { builtin, declared, type Expr, instance, isOperation } from "../../ir/expr"
import type { Context } from "../../resolve/context"
import { type SourceFile, type Sym, symbolIn, typeName, type Value } from "../../resolve/values"
import { type Framework, SCRIPTS } from "../framework"
import { lastName } from "../http/router-book"

const SERVER_BASE = /^(?:Unimplemented(\w+)Server|(\w+?)(?:Servicer|(?:Coroutine)?ImplBase))$/
const CLIENT = /^(?:New)?(\w+?)(?:Blocking|Future|Coroutine)?(?:Stub|Client)$/
/** These give the client that they are called on, or one of the class that they are called on. */
const KEEPS_CLIENT = /^(with[A-Z_]\w*|connect|new|clone|unwrap|expect)$/
/** Python's other ways to call an RPC. */
const CALL_STYLES = /^(future|with_call)$/
const MAX_FOLLOWED = 4

const keyOf = (service: string): string => `grpc ${service}`

export const grpc: Framework = {
  name: "grpc",
  languages: [...SCRIPTS, "python", "go", "java", "kotlin", "csharp", "rust", "protobuf"],
  hint: /[gG]rpc|\bpb\.|pb"|\btonic\b|(?:pb|v\d|proto)\.\w+(?:Client|Server)\b/,
  paths: /\.proto$/,
  read(file) {
    for (const { index, name, kind, bases = [] } of file.decls) {
      if (file.path.endsWith(".proto") && kind === "interface") file.offer(`${keyOf(name)} contract`, declared(index))
      // The generated base of a server is none itself.
      for (const base of SERVER_BASE.test(name) ? [] : bases) {
        const service = serviceOfBase(base)
        if (service) file.offer(keyOf(service), instance(declared(index)))
      }
    }
    for (const { name, args } of file.calls(/^Register\w+Server$/)) {
      if (args[1]) file.offer(keyOf(name.replace(/^Register|Server$/g, "")), args[1].value)
    }
    for (const { receiver, args } of file.calls(/^(new|with_interceptor)$/)) {
      const [, service] = receiver?.name.match(/^(\w+)Server$/) ?? []
      if (service && args[0]) file.offer(keyOf(service), args[0].value)
    }
    // A client that is loaded as the code runs has the very name of its service.
    for (const call of file.calls(/^[A-Z]/)) {
      const hasCredentials = call.args[1]?.call?.receiver?.name === "credentials" && !CLIENT.test(call.name)
      if (hasCredentials) file.returns(call, () => instance(builtin(`${call.name}Client`)))
    }
    for (const {
      args: [service, methods],
    } of file.calls(/^addService$/)) {
      const name = service?.name === "service" ? service.holder?.name : service?.name.replace(/Service$/, "")
      if (name && methods) file.offer(keyOf(name), methods.value)
    }
  },
  link({ context, uses, offered, calls, wires }) {
    for (const { key, target } of context.file.surface.wiring?.offers ?? []) {
      const [, service] = key.match(/^grpc (\w+)$/) ?? []
      const type = service && typeName(context.evaluate(context.file, target))
      if (service && type) wires.push({ kind: "service", line: 1, scope: service, key: type, isSure: true })
    }
    for (const occurrence of new Set(uses.map((use) => use.occurrence))) {
      const called = occurrence.target.k === "call" ? occurrence.target.of : undefined
      const callee = called?.k === "member" && CALL_STYLES.test(called.name) ? called.of : called
      const receiver = callee && receiverOf(callee)
      const name = callee ? lastName(callee) : ""
      const service = receiver && !KEEPS_CLIENT.test(name) && serviceOfClient(context, context.file, receiver, 0)
      if (!service) continue
      wires.push({
        kind: "rpc",
        line: occurrence.line,
        scope: service,
        key: name.replace(/Async$/, ""),
        isSure: true,
      })
      for (const key of [keyOf(service), `${keyOf(service)} contract`]) {
        const methods = offered(key).flatMap((server) => methodOf(context, server, name) ?? [])
        calls(occurrence, [...new Set(methods)])
      }
    }
  },
}

/** C# nests the base in a class that is named after the service: `Rain.RainBase`. */
function serviceOfBase(base: Expr): string | undefined {
  const name = lastName(base)
  const [, inGo, inOthers] = SERVER_BASE.exec(name) ?? []
  const named = base.k === "instance" ? base.of : base
  const holder = named.k === "member" ? lastName(named.of) : ""
  return inGo ?? inOthers ?? (holder && name === `${holder}Base` ? holder : undefined)
}

function receiverOf(callee: Expr): Expr | undefined {
  if (callee.k === "as" || callee.k === "applied") return receiverOf(callee.of)
  if (callee.k === "send") return callee.receivers[0]
  return callee.k === "member" ? callee.of : undefined
}

/** From the call that makes a client, or the type that is written for it, also through a variable or a field. */
function serviceOfClient(context: Context, file: SourceFile, expr: Expr, followed: number): string | undefined {
  if (expr.k === "union") return expr.items.map((item) => serviceOfClient(context, file, item, followed)).find(Boolean)
  if (expr.k === "fallback" || (expr.k === "member" && isOperation(expr.name)))
    return serviceOfClient(context, file, expr.of, followed)
  if (expr.k === "call" || expr.k === "instance") {
    const name = lastName(expr)
    const kept = expr.k === "call" && KEEPS_CLIENT.test(name) ? receiverOf(expr.of) : undefined
    if (kept) return serviceOfClient(context, file, kept, followed) ?? CLIENT.exec(lastName(kept))?.[1]
    const factory = expr.of.k === "member" && /^new\w*Stub$/.test(name) ? lastName(expr.of.of) : undefined
    return factory ? factory.replace(/Grpc$/, "") : CLIENT.exec(name)?.[1]
  }
  const holder = followed < MAX_FOLLOWED ? symbolIn(context.find(file, expr, "value")) : undefined
  return holder?.decl.type && serviceOfClient(context, holder.file, holder.decl.type, followed + 1)
}

/** Each language spells a method's name in its own case. */
function methodOf(context: Context, server: Value, written: string): Sym | undefined {
  const name = written.replace(/Async$/, "")
  const words = underscore(name)
  const cased = [name.charAt(0).toUpperCase(), name.charAt(0).toLowerCase()].map((first) => first + name.slice(1))
  const spellings = [...new Set([...cased, words, camelize(words), camelize(words, true)])]
  const found = spellings
    .map((spelling) => symbolIn(context.member(context.valueOf(server), spelling, "call")))
    .find(Boolean)
  const holder = found && context.parentOf(found)?.decl.name
  return SERVER_BASE.test(holder ?? found?.decl.container ?? "") ? undefined : found
}
