// URL patterns are lists, so a list is read from the variable that holds it down to the `path()` calls in it.
import { type Expr, ifDeclared, member, UNKNOWN } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, regexPath } from "../http/paths"

const PATTERN = /^(path|re_path|url)$/
const PATTERN_LIST = /patterns|urls/i

export const django: Framework = {
  name: "django",
  languages: ["python"],
  hint: /urlpatterns|from django\.(?:conf\.)?urls import .*\b(?:path|re_path|url)\b/,
  read(file) {
    for (const { name, into, value } of file.assignments) {
      const holdsPatterns = PATTERN_LIST.test(name) || value.items?.some(({ call }) => call && isPattern(call))
      if (holdsPatterns && into !== UNKNOWN) readPatterns(file, value, file.routers.named(into))
    }
    // What is left is appended to a list, or built in a loop.
    const loose = [...file.calls(PATTERN)].filter(isPattern).reverse()
    const root = file.routers.named({ k: "name", name: "urlpatterns", scope: -1 })
    for (const call of loose) if (!file.routers.isClaimed(call)) readPattern(file, call, root)
  },
}

const isPattern = ({ name, args, options }: Invocation): boolean =>
  PATTERN.test(name) && (args.length > 1 || options.has("view"))

function readPatterns(file: FrameworkFile, list: Term, parent: number): void {
  const { routers } = file
  const { call, items, string, occurrence } = list
  const include = (child: number): void => routers.tie("under", child, parent)
  if (list.name === "urls") include(routers.of(list.holder))
  else if (occurrence) include(routers.named(patternsOf(list.value)))
  else if (string !== undefined) include(routers.named(patternsOf({ k: "module", name: string, scope: -1 })))
  else if (items) for (const item of items) readPatterns(file, item, parent)
  else if (call && isPattern(call)) readPattern(file, call, parent)
  else if (call) {
    include(routers.of(list))
    for (const argument of call.args) if (!argument.text) readPatterns(file, argument, parent)
  } else for (const { target } of list.mentions) include(routers.named(target))
}

function readPattern(file: FrameworkFile, call: Invocation, parent: number): void {
  if (file.routers.isClaimed(call)) return
  const [route, view = call.options.get("view")] = call.args
  const path: Text = call.name === "path" ? pathIn(route) : regexPath(pathIn(route))
  const included = view?.call?.name === "include" ? view.call.args[0] : undefined
  if (included) readPatterns(file, withoutNamespace(included), file.routers.group(call, path, parent))
  else if (view?.name === "urls") file.route(call, { router: parent, methods: ["any"], path: [...path, "*"] })
  else file.route(call, { router: parent, methods: ["any"], path, handler: view })
}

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
