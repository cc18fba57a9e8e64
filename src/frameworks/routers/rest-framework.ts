// Django REST framework. A router gives a view set a route for each standard action that it has, and for each `@action`.
import { declared, instance, member } from "../../ir/expr"
import type { Invocation } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import { symbolIn, typeName, type Value } from "../../resolve/values"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, regexPath, wordsIn } from "../http/paths"
import { lastName } from "../http/router-book"
import type { RouteSite } from "../sites"

const DETAIL = "<pk>/"
/** Each action with its method and path, and the library's classes that bring it. */
const ACTIONS: [action: string, method: string, path: string, providers: RegExp][] = [
  ["list", "get", "", /ModelViewSet$|^ListModelMixin$/],
  ["create", "post", "", /^ModelViewSet$|^CreateModelMixin$/],
  ["retrieve", "get", DETAIL, /ModelViewSet$|^RetrieveModelMixin$/],
  ["update", "put", DETAIL, /^ModelViewSet$|^UpdateModelMixin$/],
  ["partial_update", "patch", DETAIL, /^ModelViewSet$|^UpdateModelMixin$/],
  ["destroy", "delete", DETAIL, /^ModelViewSet$|^DestroyModelMixin$/],
]

export const restFramework: Framework = {
  name: "rest_framework",
  languages: ["python"],
  hint: /rest_framework|ViewSet/,
  read(file) {
    const { routers } = file
    for (const call of file.calls(/\wRouter$/)) routers.make(call, "rest_framework")
    for (const call of file.calls(/^register$/)) register(file, call)
    for (const [call, { index, name, parent }] of file.annotations(/^action$/)) {
      const isDetail = call.options.get("detail")?.truth === true
      const path: Text = [isDetail ? DETAIL : "", ...regexPath(call.options.get("url_path")?.text ?? [name]), "/"]
      const listed = wordsIn(call.options.get("methods") ?? call.args[0])
      const methods = listed.length > 0 ? listed : ["get"]
      file.route(call, { router: routers.named(declared(parent)), methods, path, handler: [declared(index)] })
    }
    // The actions of a base are served wherever its subclasses are.
    for (const { index, bases = [] } of file.decls) {
      const viewSets = bases.filter((base) => /ViewSet|Mixin/.test(lastName(base)))
      for (const base of viewSets) routers.tie("under", routers.named(base), routers.named(declared(index)))
    }
  },
  settle: (route) => (isServed(route) ? route.path : undefined),
}

function register(file: FrameworkFile, call: Invocation): void {
  const { routers } = file
  const [prefix = call.options.get("prefix"), viewSet = call.options.get("viewset")] = call.args
  if (!prefix?.text || !viewSet?.occurrence) return
  if (!routers.isKnown(call.receiver) && !/router/i.test(call.receiver?.name ?? "")) return
  const path = regexPath(pathIn(prefix))
  const router = routers.group(call, path.length > 0 ? [...path, "/"] : path)
  routers.tie("under", routers.named(viewSet.value), router)
  for (const [action, method, path] of ACTIONS) {
    const handler = [member(instance(viewSet.value), action), viewSet.value]
    file.route(call, { router, methods: [method], path: [path], handler })
  }
}

function isServed({ context, symbol, isMounted, handlers: [action, viewSet] }: RouteSite): boolean {
  if (!viewSet) return isMounted
  if (symbolIn(action)) return true
  const [, , , providers] =
    ACTIONS.find(([, method, path]) => symbol.decl.name === `${method.toUpperCase()} /${path}`) ?? []
  const provides = (base: Value): boolean => base.k === "external" && Boolean(providers?.test(typeName(base) ?? ""))
  return context.lineage(viewSet).some(provides)
}
