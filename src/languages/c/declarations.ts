import { type Expr, UNKNOWN } from "../../ir/expr"
import { Flag, has } from "../../ir/facts"
import { walkFunction } from "../../lower/functions"
import type { Handler, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { hasSpecifier, isNamed, type Named, unwind } from "./declarator"
import { readDirectives } from "./macros"
import { baseTypeOf, namingTypedef } from "./types"
import { flagVariants } from "./variants"
import type { CWalk } from "./walk"

/** One name that a statement declares. `base` reads the type that stands before all of them. */
export interface Declaration extends Named {
  statement: SyntaxNode
  base(): Expr
}

/** Walks a variable's initial value, and returns the variable's type. */
export type Initializer = (type: Expr, value: SyntaxNode) => Expr

export const DECLARATIONS: Table<Handler<CWalk>> = {
  function_definition(cx, node) {
    const declarator = unwind(node.field("declarator"))
    const isMacro = !declarator.signature && node.field("declarator")?.type === "parenthesized_declarator"
    const macro = isMacro ? node.field("type") : undefined
    const [declaration] = macro ? [] : declarationsIn(cx, node)
    if (macro) macroFunction(cx, node, macro)
    else if (declaration) declareFunction(cx, declaration)
    else cx.inFunction(() => cx.visit(node.field("body")))
  },
  "declaration field_declaration"(cx, node) {
    for (const declaration of declarationsIn(cx, node)) {
      if (!declaration.isFunction) variable(cx, declaration)
      else if (cx.inBody || !cx.inHeader) forwardDeclaration(cx, declaration)
      else declareFunction(cx, declaration)
    }
  },
  type_definition: typedef,
}

export function translationUnit(cx: CWalk, root: SyntaxNode): void {
  const directives = readDirectives(cx)
  cx.visit(root)
  flagVariants(cx.facts.decls, directives)
  for (const decl of cx.facts.decls) {
    // One branch of `#if` promises a function, and another stands in for it.
    if (decl.parent < 0 && cx.promised.has(decl.name)) decl.flags |= Flag.exported
    if (decl.kind === "function" && !has(decl, Flag.abstract)) decl.bases = cx.stored.get(decl.name)
  }
}

export function declarationsIn(cx: CWalk, statement: SyntaxNode): Declaration[] {
  const base = baseTypeOf(cx, statement)
  cx.visit(statement.child("bitfield_clause"))
  const declarators = statement.fields("declarator").map(unwind).filter(isNamed)
  // In a condition, the value stands beside the declarator.
  return declarators.map((declarator) => ({ value: statement.field("value"), ...declarator, statement, base }))
}

function typedef(cx: CWalk, node: SyntaxNode): void {
  const written = node.field("type")
  const declarations = declarationsIn(cx, node)
  if (written && namingTypedef(written)) declarations.shift()
  const ownTag = written?.field("body") && written.field("name")?.text
  for (const declaration of declarations) {
    const { name, base } = declaration
    // Where a tag is a type's name already, `typedef struct Shop { … } Shop` adds none.
    if (name.text === ownTag && cx.tagPrefix === "") {
      cx.facts.occur(name, "declare", cx.name(name.text))
      continue
    }
    const decl = cx.publish(node, name, "type")
    decl.type = cx.attributeTo(decl, () => cx.shaped(base(), declaration))
  }
}

/** A source file's own prototype says nothing that the definition does not, so it is no symbol. */
export function forwardDeclaration(cx: CWalk, declaration: Declaration): void {
  cx.shaped(declaration.base(), declaration)
  cx.facts.occur(declaration.name, "declare", cx.lookup(declaration.name.text))
}

export function variable(cx: CWalk, declaration: Declaration, initializer?: Initializer): void {
  const { statement, name, base } = declaration
  const value = declaration.value ?? statement.field("default_value")
  const isExtern = hasSpecifier(statement, "extern") && !value
  const shape = (): Expr => cx.shaped(base(), declaration)
  const initialize = (type: Expr): Expr => {
    if (value && initializer) return initializer(type, value)
    initialValue(cx, declaration, value)
    return type
  }
  if (!cx.inBody) {
    const isPart =
      cx.inType &&
      cx.tagPrefix === "" &&
      declaration.pointers === 0 &&
      !declaration.isReference &&
      !hasSpecifier(statement, "mutable")
    const flags = (isExtern ? Flag.abstract : 0) | (isPart ? Flag.constant : 0)
    const decl = cx.publish(statement, name, cx.inType ? "field" : "variable", { flags })
    decl.type = cx.attributeTo(decl, () => initialize(shape()))
  } else if (isExtern) forwardDeclaration(cx, declaration)
  else if (declaration.signature && declaration.dimensions === 0) {
    // A pointer to a function is whichever function it was given.
    const type = shape()
    cx.bind(name, value ? cx.visit(value) : type)
  } else {
    const type = shape()
    // It is in scope in its own initial value, as in `malloc(sizeof *shop)`.
    cx.bind(name, type, type)
    const initialized = initialize(type)
    if (initialized !== type) cx.locals.bind(name.text, initialized, initialized)
  }
}

/** Walks an initial value. The braces of an array hold values of its element's type. */
export function initialValue(
  cx: CWalk,
  { base, dimensions }: Pick<Declaration, "base" | "dimensions">,
  value: SyntaxNode | undefined,
): void {
  if (dimensions === 0 || value?.type !== "initializer_list") {
    cx.visit(value, base)
    return
  }
  for (const item of value.children) {
    const isIndexed = item.children.length === 2 && item.children[0]?.type === "subscript_designator"
    if (isIndexed) cx.visit(item.children[0])
    initialValue(cx, { base, dimensions: dimensions - 1 }, isIndexed ? item.field("value") : item)
  }
}

function declareFunction(cx: CWalk, { statement, name, signature, base }: Declaration): void {
  const body = statement.field("body")
  const decl = cx.publish(statement, name, "function", { flags: body ? 0 : Flag.abstract })
  const prologue = (): void => void cx.visitAll(statement.childrenOf("declaration"))
  // No function of C is chosen by its arguments, so its parameters need not be kept.
  decl.type = cx.attributeTo(decl, () => {
    const header = { result: base(), parameters: cx.parametersOf(signature), prologue, body }
    return walkFunction(cx, statement, { header: () => header }).result
  })
}

/** `TEST(suite, name) { … }` is a function that is named after the macro and its leading arguments. */
export function macroFunction(
  cx: CWalk,
  node: SyntaxNode,
  macro: SyntaxNode,
  ownerOf?: (firstArgument: string) => Expr | undefined,
): void {
  const body = node.field("body")
  const written = cx.facts.source.slice(macro.end, body?.start ?? macro.end)
  const words = written.match(/[\p{L}\p{N}_]+/gu) ?? []
  const [first] = words
  const syscall = /^(COMPAT_)?SYSCALL_DEFINE\d$/.exec(macro.text)
  const prefix = syscall?.[1] ? "compat_sys" : "sys"
  const parts = syscall ? [prefix, first] : [macro.text, ...words.slice(0, 2)]
  const owner = first === undefined ? undefined : ownerOf?.(first)
  const decl = cx.declare(node, macro, "function", {
    name: parts.join("_"),
    flags: Flag.decorated,
    owner,
    isUnnamed: true,
  })
  // A system call's arguments are its name, then a type and a name for each parameter.
  const parameters = syscall ? written.split(",").filter((_, at) => at > 0 && at % 2 === 0) : []
  cx.attributeTo(decl, () =>
    cx.inFunction(() => {
      cx.mention(macro, cx.lookup(macro.text))
      if (owner) cx.seeEnclosing()
      for (const parameter of parameters) cx.locals.bind(parameter.replace(/\W/g, ""), UNKNOWN, UNKNOWN)
      cx.visit(body)
    }),
  )
}
