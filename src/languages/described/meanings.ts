import { declared, type Expr, member, self, UNKNOWN, union } from "../../ir/expr"
import { isTypeKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import type { Description, Import, WrittenCall } from "./description"
import { tableSpecifier } from "./rules"

const NAME = /^\??[\p{L}_$.][\p{L}\p{N}_$'!?.:@-]*$/u

/** Modules have names of their own, which no variable shadows. */
const moduleKey = (name: string): string => `module ${name}`

/** Says what written paths such as `money.round` mean, and keeps the names that imports introduce. */
export class Meanings {
  constructor(
    private readonly language: Description,
    private readonly facts: FactsBuilder,
  ) {}

  of(path: WrittenCall["path"]): Expr {
    if (typeof path !== "string") return member(this.receiver(path[0]), path[1])
    const { loads, qualified, separator = /\??\./ } = this.language
    const load = loads?.exec(path)
    if (load) return this.members(this.facts.module(load[1]!), path.slice(load[0].length).split(separator).slice(1))
    const [, module, rest] = qualified?.exec(path) ?? []
    if (module) return rest ? this.members(this.module(module), rest.split(separator)) : this.module(module)
    const [head, ...names] = path.split(separator)
    return this.members(this.head(head!.trim()), names)
  }

  addImport(at: SyntaxNode, { from, as, names = [], passedOn }: Import): void {
    const { facts } = this
    const module = this.language.qualified && !as ? this.module(from) : facts.module(from)
    const visible = passedOn ? "both" : "inside"
    facts.import(at, module)
    if (as && this.language.qualified) this.nameModule(as, union([facts.local(moduleKey(as)) ?? module, module]))
    else if (as) facts.alias(as, module, visible)
    for (const entry of names) {
      const [name, alias] = typeof entry === "string" ? [entry, entry] : entry
      facts.alias(alias, name === "*" ? module : facts.import(at, member(module, name)), visible)
    }
  }

  nameModule(name: string, module: Expr): void {
    this.facts.bind(moduleKey(name), module)
  }

  private module(name: string): Expr {
    const [head, ...rest] = name.split(".")
    const outer = this.facts.local(moduleKey(head!))
    return this.facts.local(moduleKey(name)) ?? (outer ? this.members(outer, rest) : this.facts.module(name))
  }

  private receiver(path: string): Expr {
    return this.language.qualified && /^\p{L}[\w:.]*$/u.test(path) ? this.module(path) : this.of(path)
  }

  private head(name: string): Expr {
    if (this.language.self?.includes(name)) return this.self()
    return NAME.test(name) ? this.facts.name(name) : UNKNOWN
  }

  private self(): Expr {
    const { decls, path } = this.facts
    for (let decl = this.facts.enclosing; decl; decl = decls[decl.parent]) {
      if (decl.container) return this.facts.module(tableSpecifier(path, decl.container))
      if (isTypeKind(decl.kind)) return self(decl.index)
      if (decl.kind === "module") return declared(decl.index)
      if (decl.kind === "impl") break
    }
    return UNKNOWN
  }

  private members(of: Expr, names: string[]): Expr {
    return names.reduce((value, name) => (NAME.test(name.trim()) ? member(value, name.trim()) : UNKNOWN), of)
  }
}
