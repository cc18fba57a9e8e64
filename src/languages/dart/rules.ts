import { isOperation, Op } from "../../ir/expr"
import { firstOf } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import { extensionsOf } from "../../resolve/extensions"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import { external, type SourceFile, type Sym, symbolIn, symbolsOf, type Value } from "../../resolve/values"
import { DART_PRELUDE } from "./prelude"

/** The space of every extension's members. */
export const EXTENSIONS = "dart extensions"
/** The bindings that lead from a library to its parts, and back. */
export const PART = "#part"
export const LIBRARY = "#library"

const OBJECT_MEMBERS = new Set(["toString", "hashCode", "runtimeType", "noSuchMethod"])

export const dartRules: Rules = {
  prelude: DART_PRELUDE,
  resolveModule,
  findName: (name, site) => site.resolver.inSight(name, site) ?? inLibrary(name, site),
  findMember(of, name, site) {
    const { resolver } = site
    if (name === Op.index && of.k === "instance") {
      const operator = resolver.member(of, "operator[]", "call")
      return operator?.k === "symbols" ? resolver.resultOfCalling(operator, []) : undefined
    }
    if (isOperation(name) || (of.k !== "instance" && of.k !== "external")) return undefined
    const candidates = resolver.inSpace(EXTENSIONS, name).filter((member) => isInSight(member, site))
    const extendedBy = (member: Sym): Value => resolver.evaluate(member.file, resolver.parentOf(member)?.decl.owner)
    return extensionsOf(of, candidates, extendedBy, resolver) ?? (OBJECT_MEMBERS.has(name) ? external(name) : undefined)
  },
}

function resolveModule(specifier: string, { from, resolver }: Site): Value | undefined {
  const [, name, path] = /^package:(\w+)\/(.+)/.exec(specifier) ?? []
  if (!path) return specifier.includes(":") ? undefined : resolver.moduleAt(joinPath(folderOf(from.path), specifier))
  const { workspace } = resolver
  const folders = workspace.memo(`dart package:${name}`, () =>
    workspace
      .named("pubspec.yaml")
      .filter((manifest) => /^name:\s*["']?(\w+)/m.exec(workspace.manifest(manifest) ?? "")?.[1] === name)
      .map(folderOf),
  )
  const own = folders.filter((folder) => from.path.startsWith(`${folder}/`))
  return firstOf([...own, ...folders], (folder) => resolver.moduleAt(joinPath(folder, "lib", path)))
}

/** A library and its parts share their declarations, private ones too, and the library's imports. */
function inLibrary(name: string, site: Site): Value | undefined {
  const { from, resolver } = site
  const library = libraryOf(from, resolver)
  const declared = linkedBy(PART, library, resolver).flatMap((part) => resolver.declaredIn(part, -1, name))
  return (
    symbolsOf(declared) ??
    (library === from ? undefined : resolver.inSight(name, { ...site, from: library, scope: -1 }))
  )
}

function libraryOf(file: SourceFile, resolver: Resolver): SourceFile {
  if (resolver.boundIn(file, -1, LIBRARY).length === 0) return file
  const [named] = linkedBy(LIBRARY, file, resolver)
  if (named) return named
  // `part of shop;` names no file, so its library is sought beside it and one folder up.
  const folders = [folderOf(file.path), folderOf(folderOf(file.path))]
  const owner = firstOf(
    folders.flatMap((folder) => resolver.workspace.filesIn(folder, ".dart")),
    (path) => {
      const module = resolver.moduleAt(path)
      return module?.k === "module" && linkedBy(PART, module.file, resolver).includes(file) ? module.file : undefined
    },
  )
  return owner ?? file
}

function linkedBy(binding: string, file: SourceFile, resolver: Resolver): SourceFile[] {
  return resolver.boundIn(file, -1, binding).flatMap(({ value }) => {
    const module = resolver.evaluate(file, value)
    return module.k === "module" ? module.file : []
  })
}

/** An extension applies in its own file, and wherever its name is in scope. */
function isInSight(member: Sym, { from, resolver }: Site): boolean {
  const extension = resolver.parentOf(member)
  if (!extension || member.file === from) return true
  return symbolIn(resolver.find(from, { k: "name", name: extension.decl.name, scope: -1 }, "type")) === extension
}
