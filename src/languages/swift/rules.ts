import { Op, type Role, type Send } from "../../ir/expr"
import { Flag, isCallableKind, isTypeKind } from "../../ir/facts"
import { type Fits, fittingMember } from "../../resolve/extensions"
import { recordedMember } from "../../resolve/generated"
import { Fit, type Resolver, type Rules, type Site, type Workspace } from "../../resolve/rules"
import {
  external,
  filterSymbols,
  type SourceFile,
  type Sym,
  type Symbols,
  symbolsOf,
  typeName,
  UNKNOWN_VALUE,
  type Value,
  withSelf,
} from "../../resolve/values"
import { moduleOf, targetsOf } from "./modules"
import { PRELUDE } from "./prelude"
import { CLOSURE_LABEL } from "./walk"

/** Every module's top-level declarations. Which of them a file sees is settled when it looks one up. */
export const TOP = "swift:"
/** What the extensions of all types of this name declare. */
export const extensionSpace = (type: string): string => `swift:${type}`

const MODULE = "swift module "

export const swiftRules: Rules = {
  generatedMember: recordedMember,
  prelude: PRELUDE,
  // A closure that names no parameters may have any number: `$0`, `$1`.
  fit: (param, argument) =>
    param.k === "function" && argument.k === "function" && argument.items.length === 0 ? Fit.exact : undefined,
  resolveModule: (name, { resolver }) => moduleNamed(name, resolver.workspace),
  dispatch: (sent, site) => new NameSearch(sent, site).run(),
}

function moduleNamed(name: string, workspace: Workspace): Value | undefined {
  const targets = targetsOf(workspace).filter((target) => target.name === name)
  const files = (): string[] => targets.flatMap(({ folder }) => workspace.filesIn(folder, ".swift"))
  return targets.length > 0 ? { k: "space", name: MODULE + name, files } : undefined
}

class NameSearch {
  private readonly name: string
  private readonly labels: string[]
  private readonly role: Role
  private readonly file: SourceFile
  private readonly resolver: Resolver

  constructor(
    private readonly sent: Send,
    site: Site,
  ) {
    this.name = sent.name
    this.labels = sent.labels
    this.role = site.role
    this.file = site.from
    this.resolver = site.resolver
  }

  run(): Value | undefined {
    const { name, file, resolver } = this
    for (const expr of this.sent.receivers) {
      const receiver = resolver.evaluate(file, expr)
      if (receiver.k === "space") return this.constructed(this.topLevel([receiver.name.slice(MODULE.length)]))
      const found = name === "init" ? this.initializer(receiver) : this.constructed(this.member(receiver, name))
      if (found) return found
      if (this.sent.via === "implicit") continue
      const absent = resolver.member(receiver, name, this.role)
      return absent?.k === "symbols" ? undefined : absent
    }
    const imported = file.surface.spaces
    const found =
      this.topLevel([moduleOf(file.path, resolver.workspace)]) ??
      this.topLevel([...imported, ""]) ??
      resolver.inPrelude(file, name)
    const module = !found && imported.includes(name) ? moduleNamed(name, resolver.workspace) : undefined
    return module ?? this.constructed(found ?? external(name))
  }

  private readonly fits: Fits = ({ file, decl }) => {
    if (decl.flags & Flag.private && file !== this.file) return false
    if (this.role === "type") return isTypeKind(decl.kind)
    if (this.role === "call" && decl.labels) return labelsFit(decl.labels, this.labels)
    // A labelled call is not one of a closure in a property.
    const isLabelled = this.labels.some((label) => label !== "_" && label !== CLOSURE_LABEL)
    return !isLabelled || isCallableKind(decl.kind) || isTypeKind(decl.kind) || decl.kind === "variant"
  }

  private topLevel(modules: string[]): Symbols | undefined {
    const { resolver } = this
    const symbols = resolver.inSpace(TOP, this.name)
    const found = filterSymbols(
      symbolsOf(symbols),
      (one) => this.fits(one) && modules.includes(moduleOf(one.file.path, resolver.workspace)),
    )
    const isFunction = found && isCallableKind(found.symbols[0].decl.kind)
    return isFunction ? this.takingClosure(found) : (filterSymbols(found, ({ file }) => file === this.file) ?? found)
  }

  /** Without its receiver, since the labels have already settled which inherited overloads count. */
  private member(receiver: Value, name: string): Symbols | undefined {
    if (receiver.k === "unknown") return undefined
    const declared = this.declared(receiver, name)
    const isOwn = declared && declared.symbols[0].file.surface.language !== ""
    const found = isOwn ? declared : (this.addedToLibrary(receiver, name) ?? declared)
    const onType = receiver.k === "symbols" || this.sent.via === "context"
    const sided = filterSymbols(found, ({ decl }) => Boolean(decl.flags & Flag.static) === onType) ?? found
    return sided && { ...this.takingClosure(sided), receiver: undefined }
  }

  /** A superclass's member comes before the protocol requirement that it satisfies. */
  private declared(receiver: Value, name: string): Symbols | undefined {
    const { role, resolver } = this
    const nearest = fittingMember(receiver, name, role, this.fits, resolver)
    if (!nearest?.symbols.every(({ decl }) => decl.flags & Flag.abstract)) return nearest
    const inClass: Fits = (one) => this.fits(one) && one.file.surface.decls[one.decl.parent]?.kind === "class"
    return fittingMember(receiver, name, role, inClass, resolver) ?? nearest
  }

  /** A trailing closure has no label to go by, so the overloads whose last parameter is a function come first. */
  private takingClosure(found: Symbols): Symbols {
    if (this.labels.at(-1) !== CLOSURE_LABEL || found.symbols.length < 2) return found
    const takesFunction: Fits = ({ file, decl }) => this.resolver.evaluate(file, decl.params?.at(-1)).k === "function"
    return filterSymbols(found, takesFunction) ?? found
  }

  /** What the project's extensions add to a library's type. */
  private addedToLibrary(receiver: Value, name: string): Symbols | undefined {
    const { resolver } = this
    for (const type of resolver.lineage(receiver)) {
      if (type.k !== "external" && (type.k !== "instance" || type.type.decl.opens !== undefined)) continue
      const extendsIt: Fits = (symbol) => this.fits(symbol) && typeName(extendedBy(symbol, resolver)) === typeName(type)
      const found = filterSymbols(symbolsOf(resolver.inSpace(extensionSpace(typeName(type) ?? ""), name)), extendsIt)
      if (found) return withSelf(found, receiver.k === "symbols" ? type : receiver)
    }
    return undefined
  }

  private initializer(type: Value): Value | undefined {
    const { resolver } = this
    const made = resolver.instanceOf(type, [])
    const isLibrarys = made.k === "external" || (made.k === "instance" && made.type.file.surface.language === "")
    // Without a label, nothing tells the project's initializer from the library's own.
    const found = isLibrarys && this.labels.every((label) => label === "_") ? undefined : this.member(made, "init")
    if (found) return found
    if (made.k === "external") return made
    if (isLibrarys || made.k !== "instance") return type.k === "symbols" ? type : undefined
    // One that the compiler writes. Calling the type would pick a written one by the number of arguments.
    const hasWritten = resolver.member(made, "init", "call")?.k === "symbols"
    return hasWritten ? { k: "function", items: [], result: () => made } : resolver.member(made, Op.class, "value")
  }

  private constructed(found: Value | undefined): Value | undefined {
    const isType = found?.k === "symbols" ? isTypeKind(found.symbols[0].decl.kind) : /^[A-Z]/.test(this.name)
    return found && isType && this.role === "call" ? (this.initializer(found) ?? found) : found
  }
}

/** The library's type that a member of an extension belongs to, or unknown if that type is the project's. */
function extendedBy({ file, decl }: Sym, resolver: Resolver): Value {
  const owner = file.surface.decls[decl.parent]?.owner
  const type = owner ? resolver.evaluate(file, owner) : UNKNOWN_VALUE
  return type.k === "instance" && type.type.decl.opens !== undefined ? UNKNOWN_VALUE : type
}

/** A declared label ends in `?` if it may be left out, and starts with `...` if it takes any number of arguments. */
function labelsFit(declared: string[], written: string[]): boolean {
  let at = 0
  for (const [position, label] of declared.entries()) {
    const isOptional = label.endsWith("?")
    // A trailing closure passes over defaults to reach a parameter that needs it.
    const takesClosure =
      written[at] === CLOSURE_LABEL && (!isOptional || labelsFit(declared.slice(position + 1), written.slice(at + 1)))
    if (takesClosure || written[at] === label.replace(/^\.\.\.|\?$/g, "")) at++
    else if (!isOptional) return false
    if (label.startsWith("...")) while (written[at] === "_") at++
  }
  return at === written.length
}
