import { call as callOf, type Expr, functionOf, member, UNKNOWN, union } from "../../ir/expr"
import type { Term } from "../../ir/terms"
import { type Framework, SCRIPTS } from "../framework"

export const pinia: Framework = {
  name: "pinia",
  languages: SCRIPTS,
  hint: /\b(?:defineStore|storeToRefs)\b|["']pinia["']/,
  read(file) {
    for (const call of file.calls(/^defineStore$/)) {
      const definition = call.args.find((argument) => argument.entries || argument.function)
      if (definition) file.returns(call, () => functionOf([], storeOf(definition)))
    }
    for (const call of file.calls(/^storeToRefs$/)) file.returns(call, () => call.args[0]?.value ?? UNKNOWN)
    for (const {
      args: [store, names],
      occurrence,
    } of file.calls(/^map(Actions|State|Getters|WritableState)$/)) {
      for (const name of names?.items ?? names?.entries?.values() ?? []) {
        if (store && name.string)
          file.use(name, occurrence.source, "read", member(callOf(store.value, []), name.string))
      }
    }
  },
}

/** A store has what its setup function returns, or else its state, getters and actions. */
function storeOf({ value, entries }: Term): Expr {
  if (!entries) return callOf(value, [])
  return union([member(value, "actions"), member(value, "getters"), callOf(member(value, "state"), [])])
}
