import { declared, type Expr, functionOf, instance, record, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, isTypeKind, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions } from "../legacy-builder"
import { type Declarator, hasSpecifier, unwind } from "./declarator"
import { ExpressionWalker, primitive } from "./expressions"
import { DirectiveReader } from "./macros"
import { definedIn, isSourceFile, promisedIn, TAG } from "./spaces"

/** C's declarations. C++ extends them. */
export class CExtractor extends ExpressionWalker {
  protected namespace = ""
  /** Inside an anonymous namespace. */
  protected internal = false
  protected readonly inHeader = !isSourceFile(this.facts.path)
  /** The external functions that the file has prototypes of. */
  private readonly promised = new Set<string>()

  file(root: SyntaxNode): void {
    new DirectiveReader(this.facts).read()
    this.visit(root)
    // One branch of `#if` promises a function, and another stands in for it.
    for (const decl of this.facts.decls)
      if (decl.parent < 0 && this.promised.has(decl.name)) decl.flags |= Flag.exported
  }

  protected override walk(node: SyntaxNode): Expr {
    switch (node.type) {
      case "function_definition":
        return this.definition(node)
      case "declaration":
      case "field_declaration":
        return this.declaration(node)
      case "type_definition":
        return this.typedef(node)
      case "struct_specifier":
      case "union_specifier":
      case "enum_specifier":
        return this.type(node)
      default:
        return super.walk(node)
    }
  }

  protected type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "type_identifier":
        return instance(this.facts.use(node))
      case "primitive_type":
      case "sized_type_specifier":
        return primitive(node.text)
      case "type_descriptor":
        return this.shaped(this.type(node.field("type")), unwind(node.field("declarator")))
      case "struct_specifier":
      case "union_specifier":
      case "class_specifier":
      case "enum_specifier":
        return this.tagged(node, node.field("name"))
      default:
        return UNKNOWN
    }
  }

  /** The type that a declarator makes of the type before it. */
  protected shaped(base: Expr, { signature }: Declarator): Expr {
    return signature ? this.facts.block(() => functionOf(this.parameters(signature), base)) : base
  }

  protected get inType(): boolean {
    return isTypeKind(this.facts.enclosing?.kind ?? "")
  }

  protected get inBody(): boolean {
    return this.facts.functionDepth > 0 && !this.inType
  }

  /** Declares a name where other files will look for it, if they can see it at all. */
  protected declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const { facts } = this
    const isShared = facts.functionDepth === 0 && !this.inType
    const isStatic = hasSpecifier(node, "static")
    const links = isShared && (kind === "function" || kind === "variable") && !isStatic && !this.internal
    const isPromise = Boolean((options.flags ?? 0) & Flag.abstract)
    const isPublished = isShared && (this.inHeader || (links && !isPromise))
    const decl = facts.declare(node, name, kind, {
      space: isPublished ? (isPromise ? promisedIn : definedIn)(this.namespace) : undefined,
      ...options,
      flags: (options.flags ?? 0) | (links ? Flag.exported : 0) | (isStatic && this.inType ? Flag.static : 0),
    })
    if (links && isPromise && this.inHeader) this.promised.add(decl.name)
    if (this.inBody)
      facts.bind(isTypeKind(kind) && kind !== "type" ? this.localTag(decl.name) : decl.name, declared(decl.index), true)
    return decl
  }

  protected localTag(name: string): string {
    return TAG + name
  }

  /** A struct, union or enum. `name` may be that of the typedef around it. */
  protected tagged(node: SyntaxNode, name: SyntaxNode | undefined, outer?: SyntaxNode): Expr {
    const { facts } = this
    const body = node.field("body")
    if (!body)
      return name
        ? instance(facts.reference(name, facts.local(this.localTag(name.text)) ?? facts.lookup(TAG + name.text)))
        : UNKNOWN
    const isEnum = node.type === "enum_specifier"
    if (!name) return isEnum ? this.enumerators(body, UNKNOWN) : this.anonymous(node, body)
    const decl = this.declare(node, name, isEnum ? "enum" : "struct", { outer: outer ?? this.statementOf(node) })
    const type = instance(declared(decl.index))
    if (outer && this.inBody) facts.bind(decl.name, declared(decl.index), true)
    if (isEnum) this.enumerators(body, type)
    else facts.within(decl, () => this.visit(body))
    return type
  }

  /** The node that has the doc comment of a type that is defined inside a declaration. */
  protected statementOf(node: SyntaxNode): SyntaxNode {
    return node.role === "type" ? node.parent! : node
  }

  /** Its fields belong to the struct around it, unless it is the type of something. */
  private anonymous(node: SyntaxNode, body: SyntaxNode): Expr {
    if (this.inType && !node.parent?.field("declarator")) return this.visit(body)
    const [names, types]: [string[], Expr[]] = [[], []]
    for (const field of body.children) {
      const base = this.type(field.field("type"))
      for (const declarator of field.fields("declarator").map(unwind)) {
        names.push(declarator.name?.text ?? "")
        types.push(this.shaped(base, declarator))
      }
    }
    return record(names, types)
  }

  /** They are named beside their enum, not through it. */
  protected enumerators(body: SyntaxNode, type: Expr): Expr {
    for (const enumerator of body.children) {
      const name = enumerator.field("name")
      this.visit(enumerator.field("value"))
      if (name) this.declare(enumerator, name, "variant", { type: this.enumeratorType(type) })
    }
    return type
  }

  protected enumeratorType(_type: Expr): Expr | undefined {
    return undefined
  }

  private typedef(node: SyntaxNode): Expr {
    const written = node.field("type")
    const declarators = node.fields("declarator").map(unwind)
    const names = written?.field("body") !== undefined && !written.field("name") && !declarators[0]?.signature
    const base = written && names ? this.tagged(written, declarators.shift()?.name, node) : this.type(written)
    const ownTag = written?.field("body") && written.field("name")?.text
    for (const declarator of declarators) {
      const { name } = declarator
      if (!name) continue
      const type = this.shaped(base, declarator)
      if (name.text !== ownTag || this.localTag("") !== "") this.declare(node, name, "type", { type })
    }
    return UNKNOWN
  }

  private declaration(node: SyntaxNode): Expr {
    const base = this.type(node.field("type"))
    for (const written of node.fields("declarator")) {
      const declarator = unwind(written)
      if (!declarator.name) continue
      if (this.isPrototype(node, declarator)) this.prototype(node, declarator, base)
      else this.variable(node, declarator.name, declarator, base)
    }
    return UNKNOWN
  }

  protected isPrototype(_node: SyntaxNode, { isFunction }: Declarator): boolean {
    return isFunction
  }

  protected prototype(node: SyntaxNode, declarator: Declarator, result: Expr): void {
    // A source file's own forward declarations say nothing that their definitions do not.
    if (this.inBody || !this.inHeader) this.shaped(result, declarator)
    else this.function(node, declarator, result)
  }

  protected variable(node: SyntaxNode, name: SyntaxNode, declarator: Declarator, base: Expr): void {
    const { facts } = this
    const type = this.shaped(base, declarator)
    const isExtern = hasSpecifier(node, "extern") && !declarator.value
    if (!this.inBody) {
      const decl = this.declare(node, name, this.inType ? "field" : "variable", {
        type,
        flags: isExtern ? Flag.abstract : 0,
      })
      const value = declarator.value ?? node.field("default_value")
      if (value) decl.type = facts.within(decl, () => this.initialize(node, type, value))
    } else if (declarator.signature && !declarator.isArray) {
      // A pointer to a function is whichever function it was given.
      facts.bind(name.text, declarator.value ? this.visit(declarator.value) : type)
    } else if (!isExtern) {
      facts.bind(name.text, type, true)
      const initialized = declarator.value ? this.initialize(node, type, declarator.value) : type
      if (initialized !== type) facts.bind(name.text, initialized, true)
    }
  }

  /** Walks a variable's initial value, and returns the variable's type. */
  protected initialize(_declaration: SyntaxNode, type: Expr, value: SyntaxNode): Expr {
    this.visit(value)
    return type
  }

  private definition(node: SyntaxNode): Expr {
    const declarator = unwind(node.field("declarator"))
    const written = node.field("type")
    const macro = this.definingMacro(node, declarator)
    if (macro) this.macroFunction(node, macro)
    else if (declarator.name) this.function(node, declarator, this.type(written))
    else this.facts.inFunction(() => this.visit(node.field("body")))
    return UNKNOWN
  }

  /** The macro in `TEST(suite, name) { … }`. */
  protected definingMacro(node: SyntaxNode, { signature }: Declarator): SyntaxNode | undefined {
    return signature || node.field("declarator")?.type !== "parenthesized_declarator" ? undefined : node.field("type")
  }

  /** Such a function is named after the macro and its leading arguments. */
  private macroFunction(node: SyntaxNode, macro: SyntaxNode): void {
    const { facts } = this
    const body = node.field("body")
    const written = facts.source.slice(macro.end, body?.start ?? macro.end)
    const words = written.match(/[\p{L}\p{N}_]+/gu) ?? []
    const syscall = /^(COMPAT_)?SYSCALL_DEFINE\d$/.exec(macro.text)
    const parts = syscall ? [syscall[1] ? "compat_sys" : "sys", words[0]] : [macro.text, ...words.slice(0, 2)]
    const owner = this.fixtureOf(macro.text, words)
    const decl = facts.declare(node, macro, "function", { name: parts.join("_"), flags: Flag.decorated, owner })
    facts.within(decl, () => {
      // A system call's arguments are its name, then a type and a name for each parameter.
      const pieces = syscall ? written.split(",") : []
      for (let at = 2; at < pieces.length; at += 2) facts.bind(pieces[at]!.replace(/\W/g, ""), UNKNOWN, true)
      this.visit(body)
    })
  }

  /** The class whose members a test's body can name. */
  protected fixtureOf(_macro: string, _words: string[]): Expr | undefined {
    return undefined
  }

  protected function(node: SyntaxNode, { name, signature }: Declarator, result: Expr): void {
    const body = node.field("body")
    const decl = this.declare(node, name!, "function", { type: result, flags: body ? 0 : Flag.abstract })
    this.facts.within(decl, () => {
      this.parameters(signature)
      for (const oldStyle of node.children) if (oldStyle.type === "declaration") this.visit(oldStyle)
      this.visit(body)
    })
  }

  /** Binds a function's parameters, and returns their types. */
  protected parameters(signature: SyntaxNode | undefined): Expr[] {
    const types: Expr[] = []
    for (const parameter of signature?.field("parameters")?.children ?? []) {
      if (parameter.type === "identifier") this.facts.bind(parameter.text, UNKNOWN, true)
      const written = parameter.field("type")
      const inner = parameter.field("declarator")
      if (!written || (!inner && written.type === "primitive_type" && written.text === "void")) continue
      const declarator = unwind(inner)
      const type = this.shaped(this.type(written), declarator)
      this.visit(parameter.field("default_value"))
      if (declarator.name) this.facts.bind(declarator.name.text, type, true)
      types.push(type)
    }
    return types
  }
}
