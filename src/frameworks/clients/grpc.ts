// gRPC's generated code names everything after the service: a client of `Rain` is a `RainStub` or a `RainClient`, and its
// server extends `RainServicer` or is given to `RegisterRainServer`. A server offers itself under that name.
import { camelize, underscore } from "inflection"
import { builtin, declared, type Expr, instance, isOperation, Op, UNKNOWN } from "../../ir/expr"
import type { Invocation } from "../../ir/terms"
import { firstOf } from "../../platform/lists"
import type { Context } from "../../resolve/context"
import { type SourceFile, type Sym, symbolIn, typeName, type Value } from "../../resolve/values"
import type { FrameworkFile } from "../file"
import { type Framework, SCRIPTS } from "../framework"
import { lastName } from "../http/router-book"

const SERVER_BASE = /^(?:(?:Unimplemented|Unsafe)(\w+)(?:Server|Handler)|(\w+?)(?:Servicer|(?:Coroutine)?ImplBase))$/
/** Go's and Python's registrations, and that of Connect for Go. */
const REGISTRATION = /^(?:Register(\w+)Server|add_(\w+)Servicer_to_server|New(\w+)Handler)$/
const CLIENT = /^(?:New)?(\w+?)(?:Blocking(?:V2)?|Future|Coroutine)?(?:Stub|Client)$/
/** These give the client that they are called on, or one of the class that they are called on. */
const KEEPS_CLIENT = /^(with[A-Z_]\w*|connect|new|clone|unwrap|expect)$/
/** Python's other ways to call an RPC. */
const CALL_STYLES = /^(future|with_call)$/
const MAX_FOLLOWED = 4

const keyOf = (service: string): string => `grpc ${service}`
/** `GetURL`, `getURL` and `get_url` are one RPC. */
const rpcKeyOf = (service: string, rpc: string): string => `grpc ${service}.${rpc}`.replaceAll("_", "").toLowerCase()

export const grpc: Framework = {
  name: "grpc",
  languages: [...SCRIPTS, "python", "go", "java", "kotlin", "csharp", "rust", "protobuf"],
  // The `t` is that of `connectrpc`, and not of tRPC. Spelling the word out would double the cost of the search.
  hint: /[gGt]rpc(?<!\Wtrpc)|\bpb\.|pb"|\btonic\b|(?:pb|v\d|proto)\.\w+(?:Client|Server)\b/,
  paths: /\.proto$/,
  read(file) {
    if (file.path.endsWith(".proto")) return readContract(file)
    readServers(file)
    readClients(file)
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
      const service = receiver && serviceOfClient(context, context.file, receiver, 0)
      if (!service) continue
      const rpcsNamed = (rpc: string): Sym[] => offered(rpcKeyOf(service, rpc)).flatMap((each) => symbolIn(each) ?? [])
      const rpc = name.endsWith("Async") && rpcsNamed(name).length === 0 ? name.slice(0, -"Async".length) : name
      const contracts = rpcsNamed(rpc)
      if (KEEPS_CLIENT.test(name) && contracts.length === 0) continue
      wires.push({
        kind: "rpc",
        line: occurrence.line,
        scope: service,
        key: rpc,
        isSure: true,
      })
      const spelled = contracts[0]?.decl.name ?? rpc
      const methods = offered(keyOf(service)).flatMap((server) => methodOf(context, server, spelled) ?? [])
      calls(occurrence, [...new Set(methods)])
      calls(occurrence, contracts)
    }
  },
}

function readContract(file: FrameworkFile): void {
  for (const { index, name, parent } of file.decls) {
    const service = file.decls[parent]
    if (service?.kind === "interface") file.offer(rpcKeyOf(service.name, name), declared(index))
  }
}

function readServers(file: FrameworkFile): void {
  const serve = (service: string | undefined, server: Expr | undefined): void => {
    if (service && server) file.offer(keyOf(service), server)
  }
  for (const { index, name, bases = [] } of file.decls) {
    // The generated base of a server is none itself.
    for (const base of SERVER_BASE.test(name) ? [] : bases) serve(serviceOfBase(base, file), instance(declared(index)))
  }
  for (const { name, args, receiver } of file.calls(REGISTRATION)) {
    const [, inGo, inPython, inConnect] = REGISTRATION.exec(name) ?? []
    const isGenerated = !inConnect || receiver?.name.endsWith("connect")
    if (isGenerated) serve(inGo ?? inPython ?? inConnect, args[inGo ? 1 : 0]?.value)
  }
  for (const { receiver, args } of file.calls(/^(new|with_interceptor|from_arc)$/))
    serve(receiver?.name.match(/^(\w+)Server$/)?.[1], args[0]?.value)
  for (const { args } of file.calls(/^addService$/)) {
    const [service, methods] = args
    serve(service?.name === "service" ? service.holder?.name : service?.name.replace(/Service$/, ""), methods?.value)
  }
  // Connect's `router.service(RainService, methods)`.
  for (const { args } of file.calls(/^service$/)) serve(args[0]?.name, args[1]?.value)
  // NestJS takes the class's name for a service that is not named.
  for (const [{ args }, { parent }] of file.annotations(/^Grpc(Method|StreamMethod|StreamCall)$/))
    serve(args[0]?.string ?? file.decls[parent]?.name, instance(declared(parent)))
}

/** Those whose own names do not say what they are clients of. */
function readClients(file: FrameworkFile): void {
  const gives = (call: Invocation, service: string | undefined): void => {
    if (service) file.returns(call, () => instance(builtin(`${service}Client`)))
  }
  // A client that is loaded as the code runs has the very name of its service.
  for (const call of file.calls(/^[A-Z]/)) {
    if (call.args[1]?.call?.receiver?.name === "credentials" && !CLIENT.test(call.name)) gives(call, call.name)
  }
  // NestJS: `this.rain = client.getService<Rain>("RainService")`, where the field has a type of the project's own.
  for (const { name, value } of file.source.includes("getService") ? file.assignments : []) {
    const { call } = value
    const service = call?.name === "getService" && call.args[0]?.string
    if (!call || !service) continue
    const holder = file.enclosing(call)?.parent
    const field = file.decls.find((decl) => decl.name === name && decl.parent === holder)
    if (field)
      field.type = { k: "fallback", of: field.type ?? UNKNOWN, otherwise: instance(builtin(`${service}Client`)) }
  }
  // Connect's `createClient(RainService, transport)`.
  for (const call of file.calls(/^create(Promise|Callback)?Client$/)) {
    if (call.args.length === 2) gives(call, call.args[0]?.name.match(/^[A-Z]\w*[a-z]\w*$/)?.[0])
  }
}

/** C# nests the base in a class that is named after the service, and so does Java: `Rain.RainBase`, `RainGrpc.AsyncService`. */
function serviceOfBase(base: Expr, { bindings }: FrameworkFile): string | undefined {
  const name = lastName(base)
  const [, inGo, inOthers] = SERVER_BASE.exec(name) ?? []
  const named = base.k === "instance" ? base.of : base
  const holder = named.k === "member" ? lastName(named.of) : ""
  if (name === "AsyncService") return /^(\w+)Grpc$/.exec(holder)?.[1]
  // Or else the class is opened by `using static`.
  const holders = holder ? [holder] : bindings.flatMap((each) => (each.name === "*" ? lastName(each.value) : []))
  return inGo ?? inOthers ?? holders.find((each) => each !== "" && name === `${each}Base`)
}

function receiverOf(callee: Expr): Expr | undefined {
  if (callee.k === "as" || callee.k === "applied") return receiverOf(callee.of)
  if (callee.k === "send") return callee.receivers[0]
  return callee.k === "member" ? callee.of : undefined
}

/** From the call that makes a client, or the type that is written for it, also through a declaration that holds it. */
function serviceOfClient(context: Context, file: SourceFile, expr: Expr, followed: number): string | undefined {
  const serviceOf = (part: Expr): string | undefined => serviceOfClient(context, file, part, followed)
  if (expr.k === "union") return firstOf(expr.items, serviceOf)
  if (expr.k === "fallback") return serviceOf(expr.of) ?? serviceOf(expr.otherwise)
  // Of `client, err := dial()`, it is the first.
  if (expr.k === "tuple") return serviceOf(expr.items[0] ?? UNKNOWN)
  if (expr.k === "member" && (isOperation(expr.name) || expr.name === Op.item(0))) return serviceOf(expr.of)
  const holder = followed < MAX_FOLLOWED ? holderOf(context, file, expr) : undefined
  const held = holder?.decl.type && serviceOfClient(context, holder.file, holder.decl.type, followed + 1)
  if (held || (expr.k !== "call" && expr.k !== "instance")) return held
  const name = lastName(expr)
  const kept = expr.k === "call" && KEEPS_CLIENT.test(name) ? receiverOf(expr.of) : undefined
  if (kept) return serviceOf(kept) ?? CLIENT.exec(lastName(kept))?.[1]
  const factory = expr.of.k === "member" && /^new\w*Stub$/.test(name) ? lastName(expr.of.of) : undefined
  return factory ? factory.replace(/Grpc$/, "") : CLIENT.exec(name)?.[1]
}

/** The declaration whose type an expression has: a variable, a field, or a function that it calls. */
function holderOf(context: Context, file: SourceFile, expr: Expr): Sym | undefined {
  if (expr.k === "instance") return undefined
  return symbolIn(expr.k === "call" ? context.find(file, expr.of, "call") : context.find(file, expr, "value"))
}

/** Each language spells a method's name in its own case. */
function methodOf(context: Context, server: Value, name: string): Sym | undefined {
  const words = underscore(name)
  const cased = [name.charAt(0).toUpperCase(), name.charAt(0).toLowerCase()].map((first) => first + name.slice(1))
  const spellings = [...new Set([...cased, words, camelize(words), camelize(words, true)])]
  const found = spellings
    .map((spelling) => symbolIn(context.member(context.valueOf(server), spelling, "call")))
    .find(Boolean)
  const holder = found && context.parentOf(found)?.decl.name
  return SERVER_BASE.test(holder ?? found?.decl.container ?? "") ? undefined : found
}
