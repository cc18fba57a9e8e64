import { builtin, member } from "../../ir/expr"
import { registeredKey } from "../../languages/templates/registered"
import { pascalCase } from "../../languages/templates/scan"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { lastName } from "../http/router-book"
import { heldBy, typeArgumentOf } from "./holders"

export const vue: Framework = {
  name: "vue",
  languages: SCRIPTS,
  hint: new RegExp(`${importOf("vue").source}|defineAsyncComponent|\\.(?:component|directive)\\(["']`),
  read(file) {
    for (const call of file.calls(/^(ref|shallowRef|computed|reactive)$/)) {
      if (call.receiver) continue
      const held = typeArgumentOf(call) ?? heldBy(call.args[0])
      file.returns(call, () => (call.name === "reactive" ? held : builtin("#Ref", held)))
    }
    // `const Chart = defineAsyncComponent(() => import("./Chart.vue"))`
    for (const decl of file.decls) {
      const [loader] = decl.type?.k === "call" && lastName(decl.type) === "defineAsyncComponent" ? decl.type.items : []
      const [module] = loader?.k === "function" && loader.of.k === "builtin" ? loader.of.items : []
      if (module) decl.type = member(module, "default")
    }
    for (const { name, args } of file.calls(/^(component|directive)$/)) {
      const [written, definition] = args
      const prefix = name === "directive" ? "v" : ""
      if (written?.string && definition)
        file.offer(registeredKey(prefix + pascalCase(written.string)), definition.value)
    }
  },
}
