import {
  builtin,
  declared,
  type Expr,
  expected,
  functionOf,
  member,
  NOTHING,
  Op,
  SELF_TYPE,
  tuple,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { FunctionLocals } from "../function-locals"
import type { FactsBuilder } from "../legacy-builder"
import { type Definee, literalName, newDefinee, RubyDeclarations } from "./declarations"
import { linked, methodOf, ownMethod, superMethod } from "./lookups"

const STRING = builtin("String")
const CORE_VALUE = builtin("#core")
const CLASS_FACTORY = /^(::)?(Struct|Class|Data)$/
/** Methods that run their block with another `self`. */
const REBINDS_SELF = /^(instance|class|module)_(eval|exec)$|^define_singleton_method$/

/** The method that is being walked. */
interface Frame {
  decl: Declared
  singleton: boolean
  returns: Expr[]
}

export class RubyExtractor {
  private readonly locals = new FunctionLocals()
  private readonly declarations: RubyDeclarations
  private self = UNKNOWN
  private frame: Frame | undefined

  constructor(private readonly facts: FactsBuilder) {
    this.declarations = new RubyDeclarations(facts)
  }

  readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts, locals } = this
    switch (node.type) {
      case "identifier":
        return locals.get(node.text) ?? this.send(node, node, undefined, [])
      case "constant":
        return facts.reference(node, facts.lookup(node.text))
      case "scope_resolution": {
        const [scope, name] = [node.field("scope"), node.field("name")?.text ?? ""]
        return facts.reference(node, scope ? member(this.visit(scope), name) : { k: "name", name, scope: -1 })
      }
      case "self":
        return this.self
      case "instance_variable":
        return methodOf(this.self, node.text)
      case "super":
        return this.send(node, node, undefined, [])
      case "call":
        return this.send(node, node.field("method"), node.field("receiver"), node.field("arguments")?.children ?? [])
      case "class":
      case "module":
        return this.namespace(node, node.field("name"), node.field("superclass")?.children[0], node.field("body"))
      case "singleton_class":
        return this.singletonClass(node)
      case "method":
      case "singleton_method":
        return this.method(node, node.field("name"), node.field("name")?.text)
      case "alias":
        this.declarations.alias(node, node.field("name"), node.field("alias"))
        return UNKNOWN
      case "assignment":
      case "operator_assignment":
        return this.assignment(node)
      case "lambda":
        return this.block(node.field("parameters"), node.field("body")?.field("body"), UNKNOWN, this.self)
      case "return":
        this.frame?.returns.push(node.children[0] ? this.visit(node.children[0]) : NOTHING)
        return this.frame ? NOTHING : facts.visitAll(node.children, this.visit)
      case "argument_list":
      case "right_assignment_list":
        return node.children.length === 1 ? this.visit(node.children[0]) : tuple(node.children.map(this.visit))
      case "body_statement":
      case "block_body":
      case "parenthesized_statements":
      case "begin":
      case "then":
      case "else":
        return this.statements(node)
      case "if":
      case "unless":
      case "elsif":
      case "conditional":
      case "if_modifier":
      case "unless_modifier":
      case "case":
      case "case_match": {
        const subject = node.field("condition") ?? node.field("value")
        this.visit(subject)
        return locals.branches(
          node.children.filter((child) => child !== subject),
          this.visit,
        )
      }
      case "when":
      case "rescue":
      case "in_clause":
        return this.clause(node)
      case "for":
        this.assign(node.field("pattern"), member(this.visit(node.field("value")?.children[0]), Op.element))
        return this.visit(node.field("body"))
      case "binary": {
        const [left, right] = [this.visit(node.field("left")), this.visit(node.field("right"))]
        return node.hasToken("||") ? union([left, right]) : node.hasToken("&&") ? right : UNKNOWN
      }
      case "element_reference":
        return member(node.children.map(this.visit)[0] ?? UNKNOWN, Op.index)
      case "array":
        return builtin("Array", node.children.length > 0 ? union(node.children.map(this.visit)) : UNKNOWN)
      case "hash":
        return builtin("Hash", UNKNOWN, facts.visitAll(node.children, this.visit))
      case "string":
      case "heredoc_beginning":
        facts.visitAll(node.children, this.visit)
        return STRING
      case "string_array":
        return builtin("Array", STRING)
      case "integer":
      case "float":
      case "simple_symbol":
        return CORE_VALUE
      case "nil":
      case "false":
        return NOTHING
      case "undef":
        return UNKNOWN
      default:
        return facts.visitAll(node.children, this.visit)
    }
  }

  /** Returns the value of the last statement. */
  private statements(node: SyntaxNode): Expr {
    // The grammar leaves the comments of a body's first statement outside the body.
    const [first] = node.children
    if (first?.comments.length === 0) first.comments = node.comments
    let last = NOTHING
    for (const child of node.children) {
      if (child.type === "rescue" || child.type === "ensure") this.locals.branches([child], this.visit)
      else last = this.visit(child)
    }
    return last
  }

  private clause(node: SyntaxNode): Expr {
    const caught = node.field("exceptions")?.children.map((type) => linked("#superclass", this.visit(type)))
    this.assign(node.field("variable")?.children[0], caught ? union(caught) : CORE_VALUE)
    for (const child of node.children) {
      if (child.role === "pattern" && node.type === "in_clause") this.pattern(child)
      else if (child.role === "pattern" || child.role === "guard") this.visit(child)
    }
    return node.field("body") ? this.visit(node.field("body")) : NOTHING
  }

  private pattern(node: SyntaxNode): void {
    const [first, second] = node.children
    if (node.type === "identifier" || node.type === "hash_key_symbol") this.locals.set(node.text, UNKNOWN)
    else if (node.type === "constant" || node.type === "scope_resolution") this.visit(node)
    else if (node.type === "as_pattern" && first?.type === "constant")
      this.assign(second, linked("#superclass", this.visit(first)))
    else if (node.type === "keyword_pattern" && second) this.pattern(second)
    else if (node.type !== "variable_reference_pattern") for (const child of node.children) this.pattern(child)
  }

  private namespace(
    node: SyntaxNode,
    path: SyntaxNode | undefined,
    superclass: SyntaxNode | undefined,
    body: SyntaxNode | undefined,
    fields: SyntaxNode[] = [],
  ): Expr {
    if (!path) return this.visit(body)
    const bases = superclass ? [linked("#superclass", this.visit(superclass))] : []
    const decl = this.declarations.constant(node, path, node.type === "module" ? "module" : "class", { bases })
    this.facts.within(decl, () =>
      this.inside(newDefinee(decl.opens, decl), declared(decl.index), undefined, () => {
        this.declarations.accessors(node, fields, true, true)
        this.locals.fresh(() => this.visit(body))
      }),
    )
    return UNKNOWN
  }

  private singletonClass(node: SyntaxNode): Expr {
    const { owner, space } = this.declarations.definee
    const definee = this.isOwner(node.field("value")) ? newDefinee(space, owner, true) : newDefinee(undefined)
    return this.inside(definee, UNKNOWN, undefined, () => this.locals.fresh(() => this.visit(node.field("body"))))
  }

  private isOwner(node: SyntaxNode | undefined): boolean {
    const { owner } = this.declarations.definee
    return owner !== undefined && (node?.type === "self" || node?.text === owner.name)
  }

  private inside<T>(definee: Definee, self: Expr, frame: Frame | undefined, walk: () => T): T {
    const outer = [this.declarations.definee, this.self, this.frame] as const
    ;[this.declarations.definee, this.self, this.frame] = [definee, self, frame]
    const result = walk()
    ;[this.declarations.definee, this.self, this.frame] = outer
    return result
  }

  /** A `def`, or the block of `define_method`. */
  private method(node: SyntaxNode, at: SyntaxNode | undefined, name: string | undefined): Expr {
    if (!at || !name) return UNKNOWN
    const { declarations, locals } = this
    const [object, block] = [node.field("object"), node.field("block")]
    const foreign = object !== undefined && !this.isOwner(object)
    const definee = foreign ? newDefinee(undefined) : declarations.definee
    const singleton = object !== undefined || definee.singleton
    const outer = node.parent?.type === "argument_list" ? (node.parent.parent ?? node) : node
    const decl = this.inside(definee, UNKNOWN, undefined, () =>
      declarations.method(node, at, name, singleton, { outer }),
    )
    const documented = declarations.documentedTypes(outer)
    const frame: Frame = { decl, singleton, returns: [] }
    const walk = (): void => {
      this.parameters((block ?? node).field("parameters"), (parameter) => documented.get(parameter) ?? UNKNOWN)
      frame.returns.push(this.visit((block ?? node).field("body")))
    }
    const self = foreign ? UNKNOWN : declarations.receiver(singleton)
    this.facts.within(decl, () =>
      this.inside(definee, self, frame, () => (block ? locals.aside(walk) : locals.fresh(walk))),
    )
    const returns = frame.returns.map((value) => (value === self && self.k === "self" ? SELF_TYPE : value))
    const written = documented.get("return") ?? UNKNOWN
    decl.type = decl.kind === "constructor" ? SELF_TYPE : written === UNKNOWN ? union(returns) : written
    return UNKNOWN
  }

  /** Binds parameters, and returns their names. */
  private parameters(list: SyntaxNode | undefined, typeOf: (name: string, position: number) => Expr): string[] {
    return (list?.children ?? []).flatMap((parameter, position) => {
      if (parameter.type === "destructured_parameter") return this.parameters(parameter, () => UNKNOWN)
      const name = (parameter.field("name") ?? parameter).text
      const given = parameter.type.includes("splat") || parameter.role === "locals" ? UNKNOWN : typeOf(name, position)
      const fallback = this.visit(parameter.field("value"))
      // A default says little about what callers pass, unless it constructs something.
      this.locals.set(name, given === UNKNOWN && fallback.k === "call" ? fallback : given)
      return name
    })
  }

  private block(list: SyntaxNode | undefined, body: SyntaxNode | undefined, wanted: Expr, self: Expr): Expr {
    const { locals, declarations } = this
    const given = (position: number): Expr => (wanted === UNKNOWN ? wanted : member(wanted, Op.param(position)))
    let names = ["it", "_1"].filter((name) => !list && !locals.get(name))
    let result = UNKNOWN
    const changes = locals.aside(() => {
      for (const name of names) locals.set(name, given(0))
      if (list) names = this.parameters(list, (_name, position) => given(position))
      result = this.inside(declarations.inBlock(self !== this.self), self, this.frame, () => this.visit(body))
    })
    for (const [name, value] of changes) if (locals.get(name) && !names.includes(name)) locals.widen(name, value)
    return functionOf([], result)
  }

  private assignment(node: SyntaxNode): Expr {
    const [left, right] = [node.field("left"), node.field("right")]
    const isConstant = left?.type === "constant" || left?.type === "scope_resolution"
    const factory = right?.type === "call" ? right.field("receiver") : undefined
    if (isConstant && factory?.type === "constant" && CLASS_FACTORY.test(factory.text)) {
      const args = right!.field("arguments")?.children ?? []
      const body = right!.field("block")?.field("body")
      return factory.text === "Class"
        ? this.namespace(node, left, args[0], body)
        : this.namespace(node, left, factory, body, args)
    }
    if (isConstant) {
      const decl = this.declarations.constant(node, left, "constant")
      decl.type = this.facts.within(decl, () => this.visit(right))
      return decl.type
    }
    const keeps = node.type === "operator_assignment"
    const held = !keeps ? NOTHING : left?.type === "identifier" ? (this.locals.get(left.text) ?? NOTHING) : UNKNOWN
    const given = this.visit(right)
    const value = !keeps
      ? given
      : !node.hasToken("||=")
        ? held
        : left?.type === "identifier"
          ? union([held, given])
          : given
    this.assign(left, value)
    return value
  }

  private assign(target: SyntaxNode | undefined, value: Expr): void {
    switch (target?.type) {
      case "identifier":
        this.locals.set(target.text, value)
        return
      case "instance_variable":
        if (this.self !== UNKNOWN) this.declarations.variable(target, value, this.frame?.singleton ?? true)
        return
      case "call": {
        const name = target.field("method") ?? target
        this.facts.call(name, methodOf(this.visit(target.field("receiver")), `${name.text}=`), [])
        return
      }
      case "left_assignment_list":
      case "destructured_left_assignment":
      case "rest_assignment":
        for (const [position, item] of target.children.entries())
          this.assign(
            item,
            (value.k === "tuple" && item.type !== "rest_assignment" && value.items[position]) || UNKNOWN,
          )
        return
      default:
        this.visit(target)
    }
  }

  private send(node: SyntaxNode, at: SyntaxNode | undefined, to: SyntaxNode | undefined, args: SyntaxNode[]): Expr {
    const { facts, self } = this
    const name = at?.text ?? "call"
    const inClassBody = !to && !this.frame
    const block = node.field("block")
    if (inClassBody && name === "define_method" && block && literalName(args[0]))
      return this.method(node, args[0], literalName(args[0]))
    const receiver = to ? this.visit(to) : self
    if (name === "class" && receiver.k === "self" && facts.decls[receiver.index]?.kind === "class")
      return declared(receiver.index)
    const callee =
      at?.type === "super"
        ? superMethod(self, this.frame?.decl.name ?? name)
        : (to ? methodOf : ownMethod)(receiver, name)
    const values = args.map((arg) => this.argument(arg, callee))
    if (!to) this.require(node, name, args)
    if (inClassBody) this.declarations.macro(node, name, args, values)
    if (!block) {
      const result = facts.call(
        at ?? node,
        callee,
        values.filter(({ k }) => k === "function"),
      )
      return !to && name === "raise" ? NOTHING : result
    }
    // In a class body, a block given to a macro usually runs later, on some other object.
    const rebinds =
      inClassBody ||
      REBINDS_SELF.test(name) ||
      name === "define_method" ||
      (to?.type === "constant" && CLASS_FACTORY.test(to.text))
    const passed = this.block(
      block.field("parameters"),
      block.field("body"),
      expected(callee, [], 1),
      rebinds ? UNKNOWN : self,
    )
    return facts.call(at ?? node, callee, [passed])
  }

  /** `&:name` calls that method on whatever the callee yields. */
  private argument(node: SyntaxNode, callee: Expr): Expr {
    const name = node.type === "block_argument" ? literalName(node.children[0]) : undefined
    if (!name) return this.visit(node)
    return functionOf([], this.facts.call(node, methodOf(member(expected(callee, [], 1), Op.param(0)), name), []))
  }

  private require(node: SyntaxNode, name: string, args: SyntaxNode[]): void {
    if (name !== "require" && name !== "require_relative" && name !== "load" && name !== "autoload") return
    const path = args.at(-1)?.type === "string" ? literalName(args.at(-1)) : undefined
    if (path) this.facts.import(node, this.facts.module(name === "require_relative" ? `./${path}` : path))
  }
}
