import { builtin, instance } from "../../ir/expr"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { lastName } from "../http/router-book"
import { heldBy, typeArgumentOf } from "./holders"

export const angular: Framework = {
  name: "angular",
  languages: SCRIPTS,
  hint: importOf("@angular/core|@nestjs/(?:core|testing)"),
  read(file) {
    // `inject(Pantry)`, `TestBed.inject(Pantry)`, and in Angular and NestJS alike, `injector.get(Pantry)`.
    for (const call of file.calls(/^(inject|get|resolve)$/)) {
      const [token] = call.args
      const isInjector = call.name === "inject" || /injector|module|TestBed|^app$/i.test(call.receiver?.name ?? "")
      if (isInjector && token?.occurrence) file.returns(call, () => typeArgumentOf(call) ?? instance(token.value))
    }
    // A token stands for the type of what it provides.
    for (const decl of file.decls) {
      if (decl.type?.k === "instance" && lastName(decl.type) === "InjectionToken") decl.type = decl.type.items[0]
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
