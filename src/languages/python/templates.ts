// What Python code offers to Django's and Jinja's templates: filters, tags and globals, and the context that a view
// renders with.
import { declared, type Expr, instance, member, record, self, UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { Key, offer } from "../templates/offers"
import { dottedName, type PythonWalk } from "./walk"

type Entry = [name: string, value: SyntaxNode]
type KeyOf = (name: string) => string

/** The methods of Django's `register`, and of a Flask application or blueprint. */
const REGISTRARS: [method: RegExp, key: KeyOf][] = [
  [/^register\.filter$|\.(add_)?(app_)?template_filter$/, Key.filter],
  [/^register\.(tag|simple_tag|simple_block_tag|inclusion_tag)$/, Key.tag],
  [/\.(add_)?(app_)?template_global$/, Key.global],
  [/\.(add_)?(app_)?template_test$/, Key.test],
]
/** The dictionaries of a Jinja environment. */
const TABLES = new Map([
  ["filters", Key.filter],
  ["globals", Key.global],
  ["tests", Key.test],
])
const ENVIRONMENT_TABLE = /(?:env|environment|jinja)\w*\.(filters|globals|tests)$/i
const RENDERS = /(^|\.)(render|render_template|render_to_string|render_to_response|TemplateResponse)$/
const CONTEXT_NAME = /context|ctx|^(data|params|ns)$|_(vars|args|data)$/
const MAX_ENTRIES = 100
const TEMPLATE_NAME = /\.(html|jinja2?|j2|djhtml)$/

/** `@register.filter`, or `@register.filter(name="cut")`. */
export function offerDecorated(cx: PythonWalk, decl: Declared, decorator: SyntaxNode | undefined): void {
  const callee = dottedName(decorator?.field("function") ?? decorator)
  const keyOf = registrar(callee)
  if (!decorator || !keyOf) return
  const args = decorator.field("arguments")?.children ?? []
  const first = callee.endsWith("inclusion_tag") ? undefined : args[0]
  const name = stringValue(keyword(args, "name") ?? first) ?? decl.name
  offer(cx.facts, decorator, keyOf(name), declared(decl.index), decl.index)
}

/** `register.filter("cut", cut)`, `env.filters.update(cut=cut)`, or `render(request, "page.html", {"book": book})`. */
export function offerInCall(cx: PythonWalk, node: SyntaxNode): void {
  const method = node.field("function")
  const last = (method?.field("attribute") ?? method)?.text ?? ""
  if (!/filter$|tag$|^update$|template|^render/i.test(last)) return
  const callee = dottedName(method)
  const args = node.field("arguments")?.children ?? []
  const registered = args.find((argument) => dottedName(argument) !== "")
  const keyOf = callee.endsWith("inclusion_tag") ? undefined : registrar(callee)
  const table = last === "update" ? tableOf(method?.field("object")) : undefined
  const template = RENDERS.test(callee)
    ? args.find((argument) => TEMPLATE_NAME.test(stringValue(argument) ?? ""))
    : undefined
  if (keyOf && registered) {
    const name = stringValue(keyword(args, "name") ?? args.find(stringValue)) ?? registered.text.replace(/.*\./, "")
    offer(cx.facts, node, keyOf(name), meaningAt(cx, registered))
  }
  if (table) for (const [name, value] of entriesIn(args)) offer(cx.facts, value, table(name), meaningAt(cx, value))
  if (last === "update") addToContext(cx, node, method?.field("object"), entriesIn(args))
  if (template)
    offerContext(cx, template, stringValue(template), [
      ...args.flatMap((argument) => entriesHeldBy(cx, argument)),
      ...meaningsOf(cx, entriesIn(args)),
    ])
}

/** `env.filters["cut"] = cut`, or the `template_name` of a class-based view. */
export function offerInAssignment(cx: PythonWalk, node: SyntaxNode): void {
  const [left, right] = [node.field("left"), node.field("right")]
  if (!left || !right) return
  const table = left.type === "subscript" ? tableOf(left.field("value")) : undefined
  const name = table && stringValue(left.field("subscript"))
  if (name) offer(cx.facts, right, table(name), meaningAt(cx, right))
  const key = left.type === "subscript" ? stringValue(left.field("subscript")) : undefined
  if (key) addToContext(cx, node, left.field("value"), [[key, right]])
  else if (isContext(left)) addToContext(cx, node, left, entriesIn(partsOfDictionary(right)))
  const isInClass = cx.holder !== undefined && cx.holder >= 0
  if (isInClass && left.text === "template_name" && stringValue(right))
    offerView(cx, self(cx.holder ?? -1), node, right)
}

const isContext = (node: SyntaxNode): boolean => node.type === "identifier" && CONTEXT_NAME.test(node.text)

/** By the local that holds each. */
const contexts = new WeakMap<object, [string, Expr][]>()

/** Remembers what a variable that is named like a context is given. A class-based view's goes to its `template_name`. */
function addToContext(cx: PythonWalk, at: SyntaxNode, holder: SyntaxNode | undefined, written: Entry[]): void {
  if (!holder || !isContext(holder) || written.length === 0) return
  const entries = meaningsOf(cx, written)
  const slot = cx.locals.find(holder.text)
  if (slot) contexts.getOrInsert(slot, []).push(...entries)
  const template = cx.enclosing?.name === "get_context_data" ? settingAround(at, "template_name") : undefined
  if (template) offerContext(cx, at, stringValue(template), entries)
}

/** `context`, `context=context` or `**context` among a call's arguments. */
function entriesHeldBy(cx: PythonWalk, argument: SyntaxNode): [string, Expr][] {
  const isWrapped = argument.type === "dictionary_splat" || argument.field("name")?.text === "context"
  const holder = isWrapped ? argument.children.at(-1) : argument
  const slot = holder?.type === "identifier" ? cx.locals.find(holder.text) : undefined
  return (slot && contexts.get(slot)?.slice(-MAX_ENTRIES)) ?? []
}

function partsOfDictionary(value: SyntaxNode): SyntaxNode[] {
  if (value.type === "dictionary") return [value]
  return value.field("function")?.text === "dict" ? (value.field("arguments")?.children ?? []) : []
}

/** What the class around a node gives one of its attributes. */
function settingAround(node: SyntaxNode, name: string): SyntaxNode | undefined {
  let type = node.parent
  while (type && type.type !== "class_definition") type = type.parent
  const settings = type?.field("body")?.children.flatMap(({ children }) => children)
  return settings?.find((each) => each.field("left")?.text === name)?.field("right")
}

const meaningsOf = (cx: PythonWalk, entries: Entry[]): [string, Expr][] =>
  entries.map(([name, value]) => [name, meaningAt(cx, value)])

/** A generic view passes itself, and one or all of its `model`. */
function offerView(cx: PythonWalk, view: Expr, assignment: SyntaxNode, template: SyntaxNode): void {
  const setting = (name: string): SyntaxNode | undefined => settingAround(assignment, name)
  const model = setting("model")
  const entries: [string, Expr][] = [["view", view]]
  if (model) {
    const one = instance(meaningAt(cx, model))
    const isList = /ListView\b/.test(cx.enclosing?.signature ?? "")
    const suffix = isList ? "_list" : ""
    const own = stringValue(setting("context_object_name")) ?? model.text.replace(/.*\./, "").toLowerCase() + suffix
    for (const name of [`object${suffix}`, own])
      entries.push([name, isList ? { k: "builtin", name: "list", items: [one] } : one])
  }
  offerContext(cx, template, stringValue(template), entries)
}

function offerContext(cx: PythonWalk, at: SyntaxNode, template: string | undefined, entries: [string, Expr][]): void {
  const context = record(
    entries.map(([name]) => name),
    entries.map(([, value]) => value),
  )
  if (template && entries.length > 0) offer(cx.facts, at, Key.context(template), context)
}

const registrar = (callee: string): KeyOf | undefined => REGISTRARS.find(([method]) => method.test(callee))?.[1]
const tableOf = (node: SyntaxNode | undefined): KeyOf | undefined =>
  TABLES.get(ENVIRONMENT_TABLE.exec(dottedName(node))?.[1] ?? "")

function keyword(args: SyntaxNode[], name: string): SyntaxNode | undefined {
  return args
    .find((argument) => argument.type === "keyword_argument" && argument.field("name")?.text === name)
    ?.field("value")
}

/** Keyword arguments, and the entries of dictionaries that are written among the arguments. */
function entriesIn(args: SyntaxNode[]): Entry[] {
  return args.flatMap((argument): Entry[] => {
    if (argument.type === "dictionary") return entriesIn(argument.children)
    const name = argument.type === "pair" ? stringValue(argument.field("key")) : argument.field("name")?.text
    const value = argument.field("value")
    if (name === "context" && value?.type === "dictionary") return entriesIn([value])
    return name && value ? [[name, value]] : []
  })
}

/** The value of a name, a member or a call, without recording its names a second time. */
function meaningAt(cx: PythonWalk, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case "identifier":
      return cx.name(node.text)
    case "attribute":
      return member(meaningAt(cx, node.field("object")), node.field("attribute")?.text ?? "")
    case "call":
      return { k: "call", of: meaningAt(cx, node.field("function")), items: [] }
    default:
      return UNKNOWN
  }
}
