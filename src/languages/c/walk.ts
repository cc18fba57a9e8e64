import { declared, type Expr, functionOf } from "../../ir/expr"
import { type Declared, Flag, isTypeKind, type SymbolKind } from "../../ir/facts"
import type { DeclareOptions } from "../../lower/builder"
import { bindParameters } from "../../lower/functions"
import { Lowering } from "../../lower/lowering"
import type { Parameter } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { type Declarator, hasSpecifier, unwind } from "./declarator"
import { definedIn, isSourceFile, promisedIn, TAG } from "./spaces"

const RUN_BY_LOADER = /(?:__attribute__\s*\(\(|\[\[gnu::)[^)\]]*\b_*(?:constructor|destructor|used)/
const MAX_HEAD = 200

/** What is written before a declared name, with the attributes that the grammar never sees. */
function headOf(source: string, name: SyntaxNode): string {
  const before = source.slice(Math.max(0, name.start - MAX_HEAD), name.start)
  return before.slice(Math.max(before.lastIndexOf(";"), before.lastIndexOf("}")) + 1)
}

/** The walk of C, on which that of C++ builds. A pointer or an array counts as what it holds. */
export class CWalk extends Lowering {
  namespace = ""
  /** Inside an anonymous namespace. */
  isInternal = false
  readonly inHeader = !isSourceFile(this.facts.path)
  /** The external functions that the file has prototypes of. */
  readonly promised = new Set<string>()
  /** The names that are stored in fields, each with those fields. Some turn out to be functions of this file. */
  readonly stored = new Map<string, Expr[]>()
  /** What the name of a struct, union or enum starts with among the local types. */
  readonly tagPrefix: string = TAG

  get inType(): boolean {
    return isTypeKind(this.enclosing?.kind ?? "")
  }

  get inBody(): boolean {
    return this.functionDepth > 0 && !this.inType
  }

  /** Declares a name where other files will look for it, if they can see it at all. */
  publish(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const isShared = this.functionDepth === 0 && !this.inType
    const isStatic = hasSpecifier(node, "static")
    const links = isShared && (kind === "function" || kind === "variable") && !isStatic && !this.isInternal
    const isPromise = Boolean((options.flags ?? 0) & Flag.abstract)
    const isPublished = isShared && (this.inHeader || (links && !isPromise))
    const spaceOf = isPromise ? promisedIn : definedIn
    const isHook = kind === "function" && RUN_BY_LOADER.test(headOf(this.facts.source, name))
    const flags = (options.flags ?? 0) | (isHook ? Flag.implicit : 0)
    const decl = this.declare(node, name, kind, {
      space: isPublished ? spaceOf(this.namespace) : undefined,
      ...options,
      flags: flags | (links ? Flag.exported : 0) | (isStatic && this.inType ? Flag.static : 0),
    })
    if (links && isPromise && this.inHeader) this.promised.add(decl.name)
    return decl
  }

  protected override bindDeclared(decl: Declared): void {
    const isTag = isTypeKind(decl.kind) && decl.kind !== "type"
    this.bindSymbol((isTag ? this.tagPrefix : "") + decl.name, declared(decl.index), isTypeKind(decl.kind))
  }

  /** The type that stands before the declarators of a statement or a parameter. */
  specified(holder: SyntaxNode): Expr {
    return this.type(holder.field("type"))
  }

  /** The type that a declarator makes of the type before it. */
  shaped(base: Expr, { signature, sizes }: Declarator): Expr {
    this.visitAll(sizes)
    return signature ? this.block(() => functionOf(bindParameters(this, this.parametersOf(signature)), base)) : base
  }

  parametersOf(signature: SyntaxNode | undefined): Parameter[] {
    return (signature?.field("parameters")?.children ?? []).flatMap((parameter): Parameter[] => {
      // In the old style, the types follow the list.
      if (parameter.type === "identifier") return [{ pattern: parameter }]
      const written = parameter.field("type")
      const inner = parameter.field("declarator")
      if (!written || (!inner && written.text === "void")) return []
      const declarator = unwind(inner)
      const type = this.shaped(this.specified(parameter), declarator)
      const collection = parameter.type === "variadic_parameter_declaration" ? type : undefined
      return [{ pattern: declarator.name, type, fallback: parameter.field("default_value"), collection }]
    })
  }
}
