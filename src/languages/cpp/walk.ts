import { builtin, type Expr } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { Declarator } from "../c/declarator"
import { CWalk } from "../c/walk"
import { PLAIN_ARRAY } from "./prelude"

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

  /** Overloads tell a string from a character, and a loop tells an array from its element. */
  override shaped(base: Expr, declarator: Declarator): Expr {
    const type = super.shaped(base, declarator)
    const { name, isPointer, dimensions } = declarator
    if (type.k === "builtin" && type.name === "char" && (isPointer || dimensions > 0)) return C_STRING
    const isParameter = name?.parent?.parent?.type.endsWith("parameter_declaration")
    return dimensions > 0 && name && !isParameter ? builtin(PLAIN_ARRAY, type) : type
  }
}
