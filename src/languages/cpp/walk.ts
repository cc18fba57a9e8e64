import { builtin, type Expr } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { type Declarator, hasSpecifier } from "../c/declarator"
import { CWalk } from "../c/walk"
import { PLAIN_ARRAY } from "./prelude"
import { constant, pointerTo, withoutConst } from "./qualifiers"

export const C_STRING = builtin("char*")

export class CppWalk extends CWalk {
  override readonly tagPrefix = ""

  /** The class whose body is being walked, without the arguments of a specialization. */
  get className(): string | undefined {
    return this.inType ? this.enclosing?.name.replace(/<.*/s, "") : undefined
  }

  /** Walks a declaration from which names are looked up: any may stand for a scope, as `Shop::open` does. */
  inside<T>(decl: Declared, receiver: Expr, walk: () => T): T {
    return this.attributeTo(decl, () => {
      this.seeEnclosing()
      return this.withReceiver(receiver, walk)
    })
  }

  override specified(holder: SyntaxNode): Expr {
    const type = super.specified(holder)
    return hasSpecifier(holder, "const") ? constant(type) : type
  }

  /** Overloads tell a string from a character, and a loop tells an array from its element. */
  override shaped(base: Expr, declarator: Declarator): Expr {
    const { name, pointers, dimensions } = declarator
    let type = super.shaped(base, declarator)
    if (type.k === "builtin" && type.name === "char" && pointers + dimensions > 0) return C_STRING
    for (let depth = 0; depth < pointers; depth++) type = pointerTo(type)
    // A copy's `const` is no part of its function's signature.
    if (name?.parent?.type.endsWith("parameter_declaration")) return withoutConst(type)
    if (dimensions === 0) return type
    const isParameter = name?.parent?.parent?.type.endsWith("parameter_declaration")
    return name && !isParameter ? builtin(PLAIN_ARRAY, type) : pointerTo(type)
  }
}
