// URL patterns are lists, so a list is read from the variable that holds it down to the `path()` calls in it.
import { declared, type Expr, ifDeclared, instance, member, UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile, RouteOptions } from "../file"
import type { Framework } from "../framework"
import { namespaceKey } from "../http/names"
import { GLUE, pathIn, regexPath } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

const PATTERN = /^(path|re_path|url)$/
const PATTERN_LIST = /patterns|urls/i
/** What `include(f"{app}.urls")` names. */
const ANY_MODULE: Expr = { k: "module", name: "?", scope: -1 }

export const django: Framework = {
  name: "django",
  languages: ["python"],
  hint: /urlpatterns|from django\.(?:conf\.)?urls import .*\b(?:path|re_path|url)\b/,
  read(file) {
    const { routers } = file
    for (const { name, into, value } of file.assignments) {
      const holdsPatterns = PATTERN_LIST.test(name) || value.items?.some(({ call }) => call && isPattern(call))
      if (!holdsPatterns || into === UNKNOWN) continue
      readPatterns(file, value, routers.named(into))
      if (name === "urlpatterns") routers.tie("same", routers.makeUnwritten("django"), routers.named(into))
      if (into.k === "decl") placeIfMethod(file, file.decls[into.index])
    }
    for (const { args, options } of file.calls(/^include$/)) {
      const namespace = (options.get("namespace") ?? args[0]?.items?.[1])?.string
      if (namespace) file.offer(namespaceKey(namespace), UNKNOWN)
    }
    if (appNameOf(file)) file.offer(namespaceKey(appNameOf(file)), UNKNOWN)
    // What is left is appended to a list, or built in a loop.
    const loose = [...file.calls(PATTERN)].filter(isPattern).reverse()
    const root = routers.named({ k: "name", name: "urlpatterns", scope: -1 })
    for (const call of loose) readPattern(file, call, placeIfMethod(file, file.enclosing(call)) ?? root)
  },
}

/** A method's patterns, such as those of an admin's `get_urls`, are put under a prefix by a library. */
function placeIfMethod({ routers }: FrameworkFile, decl: Declared | undefined): number | undefined {
  if (decl?.kind !== "method") return undefined
  const router = routers.named(declared(decl.index))
  routers.tie("otherwise", router, NO_ROUTER, [UNKNOWN])
  return router
}

const isPattern = ({ name, args, options }: Invocation): boolean =>
  PATTERN.test(name) && (args.length > 1 || options.has("view"))

function readPatterns(file: FrameworkFile, list: Term, parent: number): void {
  const { routers } = file
  const { call, items, string, text, occurrence } = list
  const include = (child: number): void => routers.tie("under", child, parent)
  if (list.name === "urls") include(routers.of(list.holder))
  else if (occurrence) include(routers.named(patternsOf(list.value)))
  else if (string !== undefined) include(routers.named(patternsOf({ k: "module", name: string, scope: -1 })))
  else if (text && !items) routers.tie("under", routers.named(ANY_MODULE), parent, [UNKNOWN])
  else if (items) for (const item of items) readPatterns(file, item, parent)
  else if (call && isPattern(call)) readPattern(file, call, parent)
  else if (call) {
    include(routers.of(list))
    const hasLanguage = call.name === "i18n_patterns" && call.options.get("prefix_default_language")?.truth !== false
    const inner = hasLanguage ? routers.named(UNKNOWN) : parent
    if (hasLanguage) routers.tie("under", inner, parent, ["<language>/"])
    for (const argument of call.args) if (!argument.text) readPatterns(file, argument, inner)
  } else for (const { target } of list.mentions) include(routers.named(target))
}

function readPattern(file: FrameworkFile, call: Invocation, parent: number): void {
  if (file.routers.isClaimed(call)) return
  const [route = call.options.get("route"), view = call.options.get("view")] = call.args
  const path: Text = call.name === "path" ? pathIn(route) : regexPath(pathIn(route))
  const included = view?.call?.name === "include" ? view.call.args[0] : undefined
  if (included) readPatterns(file, withoutNamespace(included), file.routers.group(call, glued(path), parent))
  else if (view?.name === "urls") file.route(call, { router: parent, methods: ["any"], path: [...path, "*"] })
  else readView(file, call, { router: parent, methods: ["any"], path, handler: view, name: nameOf(file, call) }, view)
}

/** Django puts no slash between a pattern and those that it includes. */
function glued(path: Text): Text {
  const last = path.at(-1)
  return typeof last === "string" && /[^/]$/.test(last) ? [...path, GLUE] : path
}

/** A view set's `as_view({"get": "list"})` says which action serves each method. */
function readView(file: FrameworkFile, call: Invocation, route: RouteOptions, view: Term | undefined): void {
  const viewSet = view?.call?.name === "as_view" ? view.call.receiver?.value : undefined
  const actions = viewSet && view?.call?.args[0]?.entries
  if (!viewSet || !actions) file.route(call, route)
  else {
    for (const [method, { string = "" }] of actions)
      file.route(call, { ...route, methods: [method], handler: [member(instance(viewSet), string), viewSet] })
  }
}

const appNames = new WeakMap<FrameworkFile, string>()

function appNameOf(file: FrameworkFile): string {
  const find = (): string => file.assignments.find(({ name }) => name === "app_name")?.value.string ?? ""
  return appNames.getOrInsertComputed(file, find)
}

/** With the file's `app_name`, as `reverse` is asked for it. */
export const inNamespace = (file: FrameworkFile, name: string): string =>
  name && appNameOf(file) ? `${appNameOf(file)}:${name}` : name

const nameOf = (file: FrameworkFile, { options }: Invocation): string =>
  inNamespace(file, options.get("name")?.string ?? "")

/** `include((patterns, "app"))` */
function withoutNamespace(included: Term): Term {
  const [patterns, namespace] = included.occurrence ? [] : (included.items ?? [])
  return patterns && namespace?.text ? patterns : included
}

/** A module stands for its `urlpatterns`. */
function patternsOf(holder: Expr): Expr {
  const patterns = member(holder, "urlpatterns")
  return ifDeclared(patterns, patterns, holder)
}
