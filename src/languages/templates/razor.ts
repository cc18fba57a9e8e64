// A Razor file is a class that is named after it. Its markup sees that class, the class's other part in `File.razor.cs`,
// and the namespaces of its folder and of the `_Imports.razor` files above it.
import { UNKNOWN } from "../../ir/expr"
import { Flag } from "../../ir/facts"
import { firstOf, nearestTo } from "../../platform/lists"
import { baseName } from "../../platform/paths"
import type { Rules, Site } from "../../resolve/rules"
import { type Sym, symbolsOf, type Value } from "../../resolve/values"
import { CSHARP } from "../csharp"
import { findName } from "../csharp/names"
import { compilationUnit } from "../csharp/namespaces"
import { csharpRules } from "../csharp/rules"
import { CSharpWalk } from "../csharp/walk"
import { defineLanguage } from "../language"
import { RENDER_METHOD, translateRazor } from "./razor-syntax"

/** A component's namespace depends on the project file, so it is published by its name alone. */
const COMPONENTS = "razor components"

const rules: Rules = {
  ...csharpRules,
  findName(name, site) {
    const behind = codeBehind(site)
    const inherited = behind && site.resolver.member(site.resolver.selfOf(behind), name, site.role)
    const isMember = inherited?.k === "symbols" && inherited.symbols[0].decl.kind !== "constructor"
    return (
      (isMember && site.role !== "type" ? inherited : undefined) ?? componentNamed(name, site) ?? findName(name, site)
    )
  },
}

export const razor = defineLanguage<CSharpWalk>(
  {
    ...CSHARP,
    name: "razor",
    extensions: [".razor", ".cshtml"],
    tests: undefined,
    prepare: undefined,
    translate: translateRazor,
    rules,
    file(cx, root) {
      cx.locals.bind("_", UNKNOWN)
      compilationUnit(cx, root)
      nameClass(cx)
    },
  },
  CSharpWalk,
)

const classNameOf = (path: string): string => baseName(path).replace(/\..*/, "")

/** The class and its method are scaffolding, and stand for the whole file. */
function nameClass({ facts }: CSharpWalk): void {
  const { path, source, lines } = facts
  const type = facts.decls.find(({ kind }) => kind === "class")
  if (!type) return
  const end = source.trimEnd().length
  const whole = { line: 1, startLine: 1, endLine: lines.lineOf(end), start: 0, end, doc: undefined }
  const name = classNameOf(path)
  const space = /\.razor$/i.test(path) ? COMPONENTS : undefined
  Object.assign(type, whole, {
    name,
    space,
    signature: `class ${name}`,
    flags: type.flags | Flag.exported | Flag.implicit,
  })
  for (const member of facts.decls.filter(({ parent }) => parent === type.index)) {
    if (member.name === RENDER_METHOD) Object.assign(member, whole, { signature: `void ${RENDER_METHOD}()` })
  }
}

function codeBehind({ from, resolver }: Site): Sym | undefined {
  const module = /\.razor$/i.test(from.path) ? resolver.moduleAt(`${from.path}.cs`) : undefined
  if (module?.k !== "module") return undefined
  const name = classNameOf(from.path)
  const { file } = module
  const namespaces = file.surface.decls.flatMap(({ kind }, index) => (kind === "module" ? index : []))
  return firstOf([-1, ...namespaces], (scope) =>
    resolver.declaredIn(file, scope, name).find(({ decl }) => decl.kind === "class"),
  )
}

/** A class of C# that is in sight comes first. Of components that share a name, the nearest is meant. */
function componentNamed(name: string, site: Site): Value | undefined {
  const { from, resolver, role } = site
  const named = role === "type" && /\.razor$/i.test(from.path) ? resolver.inSpace(COMPONENTS, name) : []
  if (named.length === 0) return undefined
  const found = findName(name, site)
  const isOwnPart = found?.k === "symbols" && found.symbols.some(({ file }) => /\.razor\.cs$/i.test(file.path))
  if (found?.k === "symbols" && !isOwnPart) return undefined
  const nearest = symbolsOf(nearestTo(from.path, named))
  return nearest && { ...nearest, isGuess: nearest.symbols.length > 1 }
}
