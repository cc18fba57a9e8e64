// Blade as PHP: its echoes, the arguments of its directives, and its blocks of PHP. Tags and includes name classes and
// views by Laravel's folders.
import { member, UNKNOWN } from "../../ir/expr"
import { firstOf } from "../../platform/lists"
import { baseName, joinPath } from "../../platform/paths"
import type { Site } from "../../resolve/rules"
import { symbolsOf, unionOf, type Value } from "../../resolve/values"
import { type Range, Translation } from "../../syntax/translation"
import { defineLanguage } from "../language"
import { PHP } from "../php"
import { phpRules } from "../php/rules"
import { PhpWalk } from "../php/walk"
import { Key, MAX_CONTEXTS, offersOf } from "./offers"
import { endOf, groupsIn, insideBracket, matchFrom, offsetOf, pascalCase, split } from "./scan"

const MARK = /@?\{\{--|@?\{\{\{?|@?\{!!|<\?(?:php\b|=)|(?<![\w@])@(\w+)[ \t]*(\()?|<(x-|livewire:)([\w.:-]+)/g
const BOUND_ATTRIBUTE = /"[^"]*"|[-=]?>|<x-|\s:\w[\w.:-]*="([^"]*)"/dg
const QUOTED = /^\s*["']\\?([\w\\./:-]+)["']\s*$/d
/** These are at-rules of CSS, or may be any text. */
const NO_PHP = /^(media|supports|import|container|layer|scope|keyframes|page)$/
/** What `@use` imports, which may be a function or a group. */
const IMPORTED = /^\s*["']([^"']+)["']\s*$/d
const CLASS_CONSTANT = /^\s*([\w\\]+)::class\s*$/d
const LIST = /^\s*\[([\s\S]*)\]\s*$/d
/** The positions of the arguments that name a view, or list several. */
const VIEW_ARGUMENTS = new Map([
  ["extends", [0]],
  ["extendsFirst", [0]],
  ["include", [0]],
  ["includeIf", [0]],
  ["includeFirst", [0]],
  ["includeWhen", [1]],
  ["includeUnless", [1]],
  ["component", [0]],
  ["componentFirst", [0]],
  ["each", [0, 3]],
])
/** The specifier of what a view is given. */
const DATA = "view data"
const CLASS_FOLDERS = new Map([
  ["x-", ["app/View/Components"]],
  ["livewire:", ["app/Livewire", "app/Http/Livewire"]],
])

export const blade = defineLanguage<PhpWalk>(
  {
    ...PHP,
    name: "blade",
    extensions: [".blade.php"],
    interpreters: [],
    translate,
    rules: {
      ...phpRules,
      resolveModule(specifier, site) {
        if (specifier === DATA) return dataOf(site)
        return specifier.includes(" ") ? byConvention(specifier, site) : phpRules.resolveModule?.(specifier, site)
      },
    },
    nodes: {
      ...PHP.nodes,
      variable_name(cx, node) {
        const slot = cx.locals.find(node.text)
        cx.facts.markLocal(node)
        const value = slot ? (slot.value ?? UNKNOWN) : member(cx.module(DATA), node.text.slice("$".length))
        return cx.offer({ value, whole: node, at: node, slot })
      },
    },
  },
  PhpWalk,
)

function translate(source: string): Translation {
  const out = new Translation(source)
  out.write("<?php\n")
  for (let mark = matchFrom(MARK, source, 0); mark; ) mark = matchFrom(MARK, source, translateMark(out, mark))
  return out
}

/** Returns where the search goes on. */
function translateMark(out: Translation, mark: RegExpExecArray): number {
  const [text, name, bracket, prefix, tag] = mark
  const start = endOf(mark)
  const upTo = (closing: string, before?: string, after = ""): number => {
    const end = offsetOf(closing, out.source, start)
    if (before !== undefined && out.textOf({ start, end }).trim() !== "")
      out.write(before, { start, end }, `\n${after}\n`)
    return end + closing.length
  }
  if (prefix && tag) return componentTag(out, prefix, { start: start - tag.length, end: start })
  if (name && bracket) return directive(out, name, insideBracket(out.source, start - 1))
  if (name === "php") return upTo("@endphp", "", ";")
  if (name === "verbatim") return upTo("@endverbatim")
  if (text === "<?php") return upTo("?>", "", ";")
  if (text === "<?=") return upTo("?>", "echo ", ";")
  if (text === "{{{") return upTo("}}}", "echo ", ";")
  if (text === "{{") return upTo("}}", "echo ", ";")
  if (text === "{!!") return upTo("!!}", "echo ", ";")
  if (text !== "{{--") return start
  const end = Math.min(upTo("--}}"), out.source.length)
  out.comments.push({ start: mark.index, end })
  return end
}

function directive(out: Translation, name: string, inside: Range): number {
  if (NO_PHP.test(name)) return inside.start
  const args = split(out.source, inside, ",")
  const partOf = (argument: Range | undefined, pattern = QUOTED): Range | undefined =>
    argument && groupsIn(out.source, argument, pattern)[0]
  const [first, second] = [partOf(args[0]), partOf(args[1])]
  for (const position of VIEW_ARGUMENTS.get(name) ?? []) {
    const list = partOf(args[position], LIST)
    const views = (list ? split(out.source, list, ",") : [args[position]]).flatMap((each) => partOf(each) ?? [])
    for (const view of views) out.links.push({ ...view, specifier: `view ${out.textOf(view)}`, role: "import" })
  }
  const injected = name === "inject" ? partOf(args[1], CLASS_CONSTANT) : undefined
  if (name === "foreach" || name === "forelse") out.write("foreach (", inside, ") {}\n")
  else if (name === "for") out.write("for (", inside, ") {}\n")
  else if (name === "php") out.write(inside, ";\n")
  else if (name === "use")
    out.write("use ", partOf(args[0], IMPORTED) ?? inside, ...(second ? [" as ", second] : []), ";\n")
  else if (first && injected) out.write("$", first, " = new ", injected, ";\n")
  else if (name === "inject" && first && second) out.write("$", first, " = new \\", second, ";\n")
  else if (name === "livewire" && first)
    out.links.push({ ...first, specifier: `livewire: ${out.textOf(first)}`, role: "type" })
  else out.write("[", inside, "\n];\n")
  return inside.end
}

/** Its other attributes may hold echoes, so the search goes on right after its name. */
function componentTag(out: Translation, prefix: string, name: Range): number {
  const specifier = `${prefix} ${out.textOf(name)}`
  if (!/^x- (slot\b|dynamic-component$)/.test(specifier)) out.links.push({ ...name, specifier, role: "type" })
  const { source } = out
  for (
    let match = matchFrom(BOUND_ATTRIBUTE, source, name.end);
    match && match[0] !== ">" && match[0] !== "<x-";
    match = BOUND_ATTRIBUTE.exec(source)
  ) {
    const [start = 0, end = 0] = match.indices?.[1] ?? []
    if (end > start) out.write("[", { start, end }, "\n];\n")
  }
  return name.end
}

/** What controllers pass, and in a component's view, the members of its class. */
function dataOf(site: Site): Value {
  const { from, resolver } = site
  const [, root = "", path = ""] = /^(.*?)resources\/views\/(.+)\.blade\.php$/.exec(from.path) ?? []
  const offers = offersOf(Key.context(path.replaceAll("/", ".")), resolver)
  const records = offers
    .filter(({ file }) => file.path.startsWith(root))
    .slice(0, MAX_CONTEXTS)
    .map(({ file, decl }) => resolver.evaluate(file, decl.type))
  const [, folder, tag] = /^(components|livewire)\/(.+)$/.exec(path) ?? []
  const owner = tag && byConvention(`${folder === "livewire" ? "livewire:" : "x-"} ${tag}`, site)
  const component = owner && owner.k === "symbols" ? resolver.instanceOf(owner) : undefined
  const field = (name: string): Value => {
    if (name === "this") return (folder === "livewire" && component) || { k: "unknown" }
    const own = component ? [`$${name}`, name].map((each) => resolver.member(component, each, "value")) : []
    const passed = records.flatMap((data) => resolver.member(data, name, "value") ?? [])
    const values = [...passed, ...own.flatMap((found) => (found?.k === "symbols" ? found : []))]
    return values.length > 0 ? unionOf(values.map((value) => resolver.valueOf(value))) : { k: "unknown" }
  }
  return { k: "record", field, isView: true }
}

/** `view users.card`, or a tag's prefix and name: its class if it has one, else its view. */
function byConvention(specifier: string, { from, resolver }: Site): Value | undefined {
  const [kind = "", name = ""] = specifier.split(" ")
  const root = /^(.*?)(?:^|\/)resources\/views\//.exec(from.path)?.[1] ?? ""
  const path = name.replaceAll(".", "/")
  const classPath = path.split("/").map(pascalCase).join("/")
  const className = baseName(classPath)
  const classFiles = (CLASS_FOLDERS.get(kind) ?? []).flatMap((folder) =>
    [classPath, `${classPath}/${className}`].map((stem) => joinPath(root, folder, `${stem}.php`)),
  )
  const type = firstOf(classFiles, (file) => {
    const module = resolver.moduleAt(file)
    if (module?.k !== "module") return undefined
    // The class may be declared inside its namespace's own declaration.
    const namespaces = module.file.surface.decls.flatMap(({ kind }, index) => (kind === "module" ? index : []))
    return symbolsOf([-1, ...namespaces].flatMap((scope) => resolver.declaredIn(module.file, scope, className)))
  })
  const folder = kind === "x-" ? "components" : kind.replace(/^view$|:$/, "")
  const stems = kind === "x-" ? [path, `${path}/index`, `${path}/${baseName(path)}`] : [path]
  const views = stems.map((stem) => joinPath(root, "resources/views", folder, `${stem}.blade.php`))
  return type ?? firstOf(views, (view) => resolver.moduleAt(view)) ?? { k: "unknown" }
}
