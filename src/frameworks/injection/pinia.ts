import { camelize } from "inflection"
import { call as callOf, type Expr, functionOf, member, record, UNKNOWN, union } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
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
    for (const call of file.calls(/^map(Actions|State|Getters|WritableState)$/)) readMapping(file, call)
    for (const call of file.calls(/^mapStores$/)) {
      // `useCart` and `useCartStore` are taken to have the id `cart`.
      const names = call.args.map(({ name }) => `${camelize(name.replace(/^use|Store$/g, ""), true)}Store`)
      file.returns(call, () =>
        record(
          names,
          call.args.map(({ value }) => callOf(value, [])),
        ),
      )
    }
  },
}

/** `mapActions(useCart, ["add"])`, or with other names, `mapActions(useCart, { buy: "add" })`. */
function readMapping(file: FrameworkFile, call: Invocation): void {
  const [store, names] = call.args
  const mapped = new Map<string, Expr>()
  for (const [key, name] of names?.entries ?? names?.items?.map((item) => [item.string, item] as const) ?? []) {
    if (!store || !key || !name.string) continue
    const target = member(callOf(store.value, []), name.string)
    mapped.set(key, target)
    file.use(name, call.occurrence.source, "read", target)
  }
  file.returns(call, () => record([...mapped.keys()], [...mapped.values()]))
}

/** A store has what its setup function returns, or else its state, getters and actions. */
function storeOf({ value, entries }: Term): Expr {
  if (!entries) return callOf(value, [])
  return union([member(value, "actions"), member(value, "getters"), callOf(member(value, "state"), [])])
}
