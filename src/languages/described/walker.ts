import { declared, type Expr, instance, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, isCallableKind, isTypeKind, isValueKind, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { select, selectAll, textOf } from "../../syntax/select"
import { summarize } from "../../syntax/summary"
import type { FactsBuilder } from "../legacy-builder"
import type { Description, Shape } from "./description"
import { Meanings } from "./meanings"
import { moduleSpace, packageSpace, tableSpecifier } from "./rules"

/** The parts of a pattern that bind nothing. */
const NOT_BOUND = new Set(["type", "default", "default_value"])
const AS_MEMBER = new Map<SymbolKind, SymbolKind>([
  ["function", "method"],
  ["variable", "field"],
])
const PATH = /^(?!(?:true|false|nil|null|undefined)$)[a-z_][\w.]*$/i
const MAX_NAME = 200
/** How many siblings, such as attributes, may stand between a docstring and its declaration. */
const DOCSTRING_REACH = 3

interface Match {
  node: SyntaxNode
  shape: Shape
  name: SyntaxNode
  /** The siblings after it that belong to it. */
  taken: SyntaxNode[]
  doc: string | undefined
}

/** Walks a syntax tree once, and records what a `Description` says about each node. */
export class Walker {
  private readonly meanings: Meanings
  private readonly topLevelValues = new Map<string, Declared>()
  private readonly heads = new Set<SyntaxNode>()
  private lastClause: Declared | undefined
  private space: string | undefined

  constructor(
    private readonly language: Description,
    private readonly facts: FactsBuilder,
  ) {
    this.meanings = new Meanings(language, facts)
  }

  file(root: SyntaxNode): void {
    const name = this.language.packageOf?.(this.facts.path)
    if (name !== undefined) this.enterPackage(name)
    this.visitAll(root.children)
  }

  private visitAll(nodes: SyntaxNode[]): void {
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!
      if (this.heads.has(node) || this.language.opaque?.(node)) continue
      const match = this.match(nodes, at)
      if (match) {
        this.declaration(match)
        at += match.taken.length
      } else if (!this.header(node)) {
        this.call(nodes, at)
        if (this.language.scopes?.includes(node.type)) this.facts.inFunction(() => this.inside(node))
        else this.inside(node)
      }
    }
  }

  private inside(node: SyntaxNode): void {
    for (const pattern of selectAll(node, this.language.locals?.[node.type])) this.bindPattern(pattern)
    this.visitAll(node.children)
  }

  private bindPattern(pattern: SyntaxNode): void {
    if (this.language.names?.includes(pattern.type) ?? pattern.type === "identifier")
      this.facts.bind(pattern.text, UNKNOWN)
    else for (const child of pattern.children) if (!NOT_BOUND.has(child.role)) this.bindPattern(child)
  }

  /** Handles package clauses, imports and exports, and tells whether the node was an import. */
  private header(node: SyntaxNode): boolean {
    const { packages, imports, exports } = this.language
    if (packages?.[node.type]) this.enterPackage(textOf(node, packages[node.type]))
    for (const [name, path] of exports?.[node.type]?.(node) ?? [])
      this.facts.alias(name, this.meanings.of(path), "outside")
    const found = imports?.[node.type]?.(node).filter(({ from }) => from) ?? []
    for (const entry of found) this.meanings.addImport(node, entry)
    return found.length > 0
  }

  private enterPackage(name: string): void {
    const isNested = this.space !== undefined && !this.space.endsWith(":") && this.facts.decls.length === 0
    if (this.space?.endsWith(":")) this.facts.spaces.length = 0
    this.space = isNested ? `${this.space}.${name}` : packageSpace(this.language, name)
    this.facts.spaces.unshift(this.space)
  }

  private call(nodes: SyntaxNode[], at: number): void {
    const node = nodes[at]!
    const rule = this.language.calls[node.type]
    if (rule === undefined) return
    if (typeof rule === "string") {
      const callee = select(node, rule)
      if (callee) this.facts.call(lastLeaf(callee), this.meanings.of(this.pathOf(callee)), [])
      return
    }
    const call = rule(node, nodes, at)
    if (call) this.facts.call(call.at, this.meanings.of(call.path), Array(call.count ?? 0).fill(UNKNOWN))
  }

  /** Of a long expression only the end can be a name; the mark keeps what is left of its start from passing for one. */
  private pathOf({ start, end }: SyntaxNode): string {
    const { source } = this.facts
    return end - start > MAX_NAME ? `…${source.slice(end - MAX_NAME, end)}` : source.slice(start, end)
  }

  private match(nodes: SyntaxNode[], at: number): Match | undefined {
    const node = nodes[at]!
    const shapes = this.language.declarations[node.type]
    if (!shapes) return undefined
    for (const shape of Array.isArray(shapes) ? shapes : [shapes]) {
      const { when, topLevel } = shape
      const name = select(node, shape.name)
      if (!name || name.end === name.start || (name.end - name.start > MAX_NAME && !shape.spell)) continue
      if (topLevel && this.facts.functionDepth > 0) continue
      if (when && !(typeof when === "string" ? select(node, when) : when(node))) continue
      return { node, shape, name, taken: takenBy(shape, nodes, at), doc: this.docstring(nodes, at) }
    }
    return undefined
  }

  private docstring(nodes: SyntaxNode[], at: number): string | undefined {
    const { docstring } = this.language
    const floor = this.facts.decls.at(-1)
    for (let before = at - 1; docstring && before >= Math.max(0, at - DOCSTRING_REACH); before--) {
      const { start, end, endLine } = nodes[before]!
      if (endLine < nodes[before + 1]!.line - 1 || (floor && start <= floor.start)) break
      const text = docstring.exec(this.facts.source.slice(start, Math.min(end, start + 1000)))?.[1]
      if (text) return summarize(text)
    }
    return undefined
  }

  private declaration(match: Match): void {
    const { facts, language } = this
    const { node, shape, name, taken } = match
    if (isValueKind(shape.kind) && !isTypeKind(facts.enclosing?.kind ?? "") && this.bindsOnly(match)) return
    const decl = this.continuedClause(match) ?? this.declare(match)
    for (const head of selectAll(node, shape.head)) this.heads.add(head)
    const isBound =
      (facts.functionDepth > 0 && !decl.container && !language.unseen?.(node)) || language.recursive !== undefined
    const seesItself = language.recursive?.(node) ?? true
    if (isBound) facts.bind(decl.name, seesItself ? declared(decl.index) : (facts.local(decl.name) ?? UNKNOWN))
    facts.within(decl, () => {
      const walk = (): void => {
        this.inside(node)
        this.visitAll(taken)
      }
      if (isValueKind(decl.kind)) facts.inFunction(walk)
      else walk()
    })
    if (!seesItself) facts.bind(decl.name, declared(decl.index))
    if (decl.kind === "module") this.meanings.nameModule(name.text, declared(decl.index))
    if (isCallableKind(decl.kind) && facts.functionDepth === 0) this.lastClause = decl
  }

  /** Handles a variable that is no symbol: a local, a second assignment, or a short name for something else. */
  private bindsOnly({ node, shape, name }: Match): boolean {
    const { facts } = this
    const written = textOf(node, shape.value ?? "value")
    const isLoad = this.language.loads?.test(written) ?? false
    const isShorthand = facts.scope < 0 && PATH.test(written) && this.isPrivate(node, shape, name)
    const isRepeat = facts.scope < 0 && !this.language.recursive && this.topLevelValues.has(name.text)
    if (!isLoad && !isShorthand && !isRepeat && facts.functionDepth === 0) return false
    facts.block(() => this.inside(node))
    if (isLoad) facts.alias(name.text, this.meanings.of(written), "both")
    else if (isShorthand) facts.alias(name.text, this.meanings.of(written))
    else if (facts.functionDepth > 0 && !this.language.unseen?.(node))
      for (const { text } of selectAll(node, shape.name)) facts.bind(text, UNKNOWN)
    return true
  }

  private continuedClause({ node, shape, name }: Match): Declared | undefined {
    const last = this.lastClause
    if (!this.language.clauses || last?.name !== name.text || last.parent !== this.facts.scope) return undefined
    if (last.params?.length !== shape.arity?.(node)[1]) return undefined
    if (!shape.abstract) last.flags &= ~Flag.abstract
    return Object.assign(last, { end: node.end, endLine: node.endLine })
  }

  private declare({ node, shape, name, taken, doc }: Match): Declared {
    const { facts, meanings } = this
    const owner = textOf(node, shape.owner ?? "owner") || undefined
    const holder = facts.enclosing?.kind ?? ""
    const isMember = owner !== undefined || isTypeKind(holder) || holder === "impl"
    const kind = (isMember && AS_MEMBER.get(shape.kind)) || shape.kind

    const [required, all] = shape.arity?.(node) ?? []
    const value = shape.value && isValueKind(kind) ? select(node, shape.value) : undefined
    const bases = selectAll(node, shape.bases).map((base): Expr => instance(meanings.of(textOf(base))))
    const decl = facts.declare(node, name, kind, {
      name: shape.spell?.(node, name),
      body: select(node, shape.body),
      doc,
      flags: (this.isPrivate(node, shape, name) ? Flag.private : Flag.exported) | (shape.abstract ? Flag.abstract : 0),
      type: value && meanings.of(textOf(value)),
      bases: bases.length > 0 ? bases : undefined,
      params: all === undefined ? undefined : Array(all).fill(UNKNOWN),
      required,
      container: owner,
    })
    if (decl.flags & Flag.local) decl.flags &= ~Flag.exported
    const last = taken.at(-1)
    if (last) Object.assign(decl, { end: last.end, endLine: last.endLine })
    if (this.language.unseen?.(node)) this.offerOnly(decl)
    else this.publish(decl)
    return decl
  }

  private isPrivate(node: SyntaxNode, shape: Shape, name: SyntaxNode): boolean {
    return shape.private?.test(this.facts.source.slice(node.start, name.end)) ?? false
  }

  /** A name lookup passes over what has both a container and a space, so only an export reaches it. */
  private offerOnly(decl: Declared): void {
    const { facts } = this
    if (decl.flags & Flag.local) return
    decl.container = facts.enclosing?.name ?? ""
    decl.space = tableSpecifier(facts.path, "")
    if (decl.parent < 0) facts.alias(decl.name, declared(decl.index), "outside")
  }

  /** Puts a declaration into the shared space where others look for it. */
  private publish(decl: Declared): void {
    const { facts, language } = this
    if (decl.container) {
      decl.space = tableSpecifier(facts.path, decl.container)
      const table = this.topLevelValues.get(decl.container)
      if (table) table.type = facts.module(decl.space)
    } else if (decl.parent >= 0) decl.space = facts.enclosing?.opens
    else if (facts.functionDepth === 0) {
      decl.space = decl.kind === "module" && language.globalModules ? moduleSpace(language) : this.space
      if (isValueKind(decl.kind)) this.topLevelValues.set(decl.name, decl)
    }
    if (language.openTypes && decl.kind === "class") decl.opens = packageSpace(language, decl.name)
  }
}

function takenBy({ takes }: Shape, nodes: SyntaxNode[], at: number): SyntaxNode[] {
  if (!takes) return []
  if (takes !== "rest") return nodes[at + 1]?.type === takes.next ? [nodes[at + 1]!] : []
  let end = at + 1
  while (end < nodes.length && nodes[end]!.type !== nodes[at]!.type) end++
  return nodes.slice(at + 1, end)
}

function lastLeaf(node: SyntaxNode): SyntaxNode {
  return node.line === node.endLine ? node : (node.children.at(-1) ?? node)
}
