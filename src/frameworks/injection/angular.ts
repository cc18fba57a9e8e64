import { builtin, call as callOf, type Expr, instance, member } from "../../ir/expr"
import type { Term } from "../../ir/terms"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { lastName } from "../http/router-book"
import { heldBy, typeArgumentOf } from "./holders"

export const angular: Framework = {
  name: "angular",
  languages: SCRIPTS,
  hint: importOf("@angular/core|@nestjs/(?:core|testing)"),
  read(file) {
    // `inject(Pantry)`, `TestBed.inject(Pantry)`, and in Angular and NestJS alike, `injector.get(Pantry)`.
    const renamed = file.bindings.filter(({ value }) => lastName(value) === "inject").map(({ name }) => name)
    const injects = ["inject", ...renamed]
    for (const call of file.calls(new RegExp(`^(get|resolve|${injects.map(RegExp.escape).join("|")})$`))) {
      const isInjector = injects.includes(call.name) || /injector|module|TestBed|^app$/i.test(call.receiver?.name ?? "")
      const token = isInjector ? tokenIn(call.args[0]) : undefined
      if (token) file.returns(call, () => typeArgumentOf(call) ?? instance(token))
    }
    // A token stands for the type of what it provides.
    for (const decl of file.decls) {
      if (decl.type?.k === "instance" && lastName(decl.type) === "InjectionToken") decl.type = decl.type.items[0]
    }
    // One that states no type has what its factory returns.
    for (const call of file.calls(/^InjectionToken$/)) {
      const token = file.enclosing(call)
      const [, options] = call.args
      if (options && token?.type === call.result) token.type = callOf(member(options.value, "factory"), [])
    }
    for (const call of file.calls(/^(signal|input|model|computed|linkedSignal|viewChild|contentChild|required)$/)) {
      const maker = call.name === "required" ? call.receiver?.name : !call.receiver && call.name
      const [first] = call.args
      if (!maker || !/^(signal|input|model|computed|linkedSignal)$|Child$/.test(maker)) continue
      const held = maker.endsWith("Child") && first?.occurrence ? instance(first.value) : heldBy(first)
      file.returns(call, () => builtin("#Signal", typeArgumentOf(call) ?? held))
    }
  },
}

/** The `Pantry` of `Pantry`, `Pantry<Jar>` and `forwardRef(() => Pantry)`. */
function tokenIn(term: Term | undefined): Expr | undefined {
  if (!term || term.occurrence) return term?.value
  const { call } = term
  if (call) return call.name === "forwardRef" ? call.args[0]?.mentions.at(-1)?.target : undefined
  const [first, ...others] = term.mentions
  return others.length > 0 && others.every(({ role }) => role === "type") ? first?.target : undefined
}
