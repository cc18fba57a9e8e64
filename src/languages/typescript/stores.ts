// A Zustand store is typed by a library that is not in the project. `create(() => ({ add() {} }))` gives a hook whose
// selectors and `getState()` see the object that the function returns.
import { builtin, call, type Expr } from "../../ir/expr"
import type { Call } from "../../lower/calls"
import type { ScriptWalk } from "./walk"

const FACTORIES = new Set(["create", "createStore", "createWithEqualityFn"])

export function storeMadeBy(cx: ScriptWalk, { of, items: [initializer] }: Call): Expr | undefined {
  // `create<State>()(…)` is called twice, so that only the state's type need be written.
  const callee = of.k === "call" && of.items.length === 0 ? of.of : of
  const factory = callee.k === "applied" ? callee.of : callee
  if (!initializer || factory.k !== "name" || !FACTORIES.has(factory.name)) return undefined
  const imported = cx.facts.bindings.find(({ name }) => name === factory.name)?.value
  const module = imported?.k === "member" ? imported.of : undefined
  if (module?.k !== "module" || !/^zustand(\/|$)/.test(module.name)) return undefined
  const written = callee.k === "applied" ? callee.items[0] : undefined
  return builtin("#Store", written ?? call(withoutMiddleware(initializer), []))
}

function withoutMiddleware(initializer: Expr): Expr {
  return initializer.k === "call" && initializer.items[0] ? withoutMiddleware(initializer.items[0]) : initializer
}
