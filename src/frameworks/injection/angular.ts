import { instance } from "../../ir/expr"
import { type Framework, importOf, SCRIPTS } from "../framework"

export const angular: Framework = {
  name: "angular",
  languages: SCRIPTS,
  hint: importOf("@angular/core|@nestjs/(?:core|testing)"),
  read(file) {
    // `inject(Pantry)`, `TestBed.inject(Pantry)`, and in Angular and NestJS alike, `injector.get(Pantry)`.
    for (const call of file.calls(/^(inject|get|resolve)$/)) {
      const [token] = call.args
      const isInjector = call.name === "inject" || /injector|module|TestBed|^app$/i.test(call.receiver?.name ?? "")
      const given = call.callee.k === "applied" ? call.callee.items[0] : undefined
      if (isInjector && token?.occurrence) file.returns(call, () => given ?? instance(token.value))
    }
  },
}
