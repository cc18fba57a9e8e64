// A test's parameter is given the fixture of its name: one of its class, its file, or the nearest conftest.py. Each
// fixture is exported under two names that no code can write, one for its function and one for its value, so that
// imports carry them like any other name.
import {
  builtin,
  call,
  declared,
  type Expr,
  elementOf,
  ifDeclared,
  member,
  Op,
  self,
  superOf,
  UNKNOWN,
} from "../../ir/expr"
import { type Declared, enclosing, Flag, has } from "../../ir/facts"
import { OccurrenceFlag } from "../../ir/occurrence"
import type { Invocation, ParameterTerm } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { wordsIn } from "../http/paths"
import { lastName } from "../http/router-book"

const Export = { function: "fixture ", value: "given " } as const

interface Fixture {
  function: Expr
  value: Expr
}

export const pytest: Framework = {
  name: "pytest",
  languages: ["python"],
  hint: /@(?:pytest\w*\.)?fixture\b|usefixtures|def test\w*\(\s*(?:self,\s*)?(?!self\b)[\w*]/,
  paths: /(^|\/)conftest\.py$/,
  givesParameters: true,
  read(file) {
    const fixtures = new Fixtures(file)
    const passed = new PassedOtherwise(file)
    for (const parameter of file.parameters) {
      const decl = file.decls[parameter.decl ?? -1]
      if (!decl || !(fixtures.has(decl) || (has(decl, Flag.test) && decl.name.startsWith("test")))) continue
      if (parameter.hasDefault || passed.has(parameter, decl)) continue
      const fixture = fixtures.find(parameter.name, decl)
      file.use(parameter, decl.index, "read", fixture.function)
      if (parameter.type.k === "fallback" && parameter.type.of === UNKNOWN) parameter.type.of = fixture.value
    }
    for (const call of file.calls(/^(usefixtures|getfixturevalue)$/)) {
      for (const name of call.args) {
        if (name.string)
          file.use(name, call.occurrence.source, "read", fixtures.find(name.string, file.enclosing(call)).function)
      }
    }
  },
}

/** The parameters that are no fixtures, since `parametrize`, Hypothesis' `given` or `mock.patch` fills them. */
class PassedOtherwise {
  private readonly names = new Map<number, string[]>()
  /** How many of a function's first parameters are mocks. */
  private readonly mocks = new Map<number, number>()

  constructor(file: FrameworkFile) {
    for (const call of file.calls(/^(parametrize|given|patch|object)$/)) {
      const { name, args, options, receiver } = call
      const holder = file.enclosing(call)
      const index = holder?.name === "pytestmark" ? holder.parent : (holder?.index ?? -1)
      if (name === "parametrize") this.names.getOrInsert(index, []).push(...parametrized(call))
      if (!has(call.occurrence, OccurrenceFlag.annotation)) continue
      if (name === "given") this.names.getOrInsert(index, []).push(...options.keys())
      const targets = name === "object" && receiver?.name === "patch" ? 2 : Number(name === "patch")
      if (args.length === targets && targets > 0 && !options.has("new"))
        this.mocks.set(index, (this.mocks.get(index) ?? 0) + 1)
    }
  }

  has({ name, position }: ParameterTerm, { index, parent }: Declared): boolean {
    const mocks = (this.mocks.get(index) ?? 0) + (this.mocks.get(parent) ?? 0)
    return position < mocks || [index, parent, -1].some((scope) => this.names.get(scope)?.includes(name))
  }
}

/** An `indirect` name still goes through its fixture. */
function parametrized({ args, options }: Invocation): string[] {
  const indirect = options.get("indirect")
  const names = wordsIn(args[0] ?? options.get("argnames")).flatMap((word) => word.trim().split(/\s*,\s*/))
  return indirect?.truth ? [] : names.filter((name) => !wordsIn(indirect).includes(name))
}

class Fixtures {
  private readonly own = new Map<string, Declared[]>()
  private readonly declared = new Set<Declared>()
  private readonly outside = new Map<string, Fixture>()
  private classes: Map<string, number> | undefined
  private readonly imported = new Map<string, Expr & { k: "member" }>()

  constructor(private readonly file: FrameworkFile) {
    for (const { name, value, scope } of file.bindings)
      if (value.k === "member" && scope < 0) this.imported.set(name, value)
    for (const [name, value] of this.imported) this.export(name, fixtureIn(value.of, value.name))
    for (const [annotation, decl] of file.annotations(/fixture$/)) {
      const name = annotation.options.get("name")?.string ?? decl.name
      this.own.getOrInsert(name, []).push(decl)
      this.declared.add(decl)
      if (decl.parent < 0) this.export(name, fixtureOf(decl))
    }
    const hasPlugins = file.decls.some(isPluginList)
    const plugins = hasPlugins ? file.assignments.filter(isPluginList).flatMap(({ value }) => wordsIn(value)) : []
    for (const name of plugins)
      file.bindings.push({ name: "*", value: moduleNamed(name), scope: -1, visible: "outside" })
  }

  has(decl: Declared): boolean {
    return this.declared.has(decl)
  }

  /** A fixture that asks for its own name overrides one further out. */
  find(name: string, user: Declared | undefined): Fixture {
    const candidates = this.own.get(name)?.filter((decl) => decl !== user) ?? []
    const scopes = [...[...enclosing(this.file.decls, user?.parent ?? -1)].map(([index]) => index), -1]
    const own = scopes
      .flatMap((scope) => this.withBases(scope))
      .map((scope) => candidates.findLast(({ parent }) => parent === scope))
      .find(Boolean)
    const found = own ? fixtureOf(own) : this.outside.getOrInsertComputed(name, () => this.findOutside(name))
    const type = this.file.decls[user?.parent ?? -1]
    if (!type?.bases?.length || own?.parent === type.index) return found
    const inherited = member(superOf(self(type.index)), name)
    return {
      function: ifDeclared(inherited, inherited, found.function),
      value: ifDeclared(inherited, member(call(inherited, []), Op.await), found.value),
    }
  }

  /** A base's fixture may have another name than its method, so the bases in this file are searched too. */
  private withBases(scope: number): number[] {
    const { decls } = this.file
    this.classes ??= new Map(decls.filter(({ kind }) => kind === "class").map(({ name, index }) => [name, index]))
    const lineage = new Set([scope])
    for (const index of lineage)
      for (const base of decls[index]?.bases ?? []) lineage.add(this.classes.get(lastName(base)) ?? scope)
    return [...lineage]
  }

  private findOutside(name: string): Fixture {
    const { path } = this.file
    const conftests = path.split("/").map((_, up) => moduleNamed(`${".".repeat(up + 1)}conftest`))
    const nearestFirst = conftests.slice(Number(path.endsWith("conftest.py"))).map((module) => fixtureIn(module, name))
    const imported = this.imported.get(name)
    const wildcards = this.file.bindings
      .filter((binding) => binding.name === "*")
      .map(({ value }) => fixtureIn(value, name))
    const candidates = [...(imported ? [fixtureIn(imported.of, imported.name)] : []), ...wildcards, ...nearestFirst]
    // One that the project lacks is a plugin's.
    const library: Fixture = { function: builtin(name), value: UNKNOWN }
    return candidates.reduceRight(
      (further, nearer) => ({
        function: ifDeclared(nearer.function, nearer.function, further.function),
        value: ifDeclared(nearer.function, nearer.value, further.value),
      }),
      library,
    )
  }

  private export(name: string, fixture: Fixture): void {
    for (const part of ["function", "value"] as const) {
      this.file.bindings.unshift({ name: Export[part] + name, value: fixture[part], scope: -1, visible: "outside" })
    }
  }
}

const isPluginList = ({ name }: { name: string }): boolean => name === "pytest_plugins"
const moduleNamed = (name: string): Expr => ({ k: "module", name, scope: -1 })

function fixtureIn(module: Expr, name: string): Fixture {
  return { function: member(module, Export.function + name), value: member(module, Export.value + name) }
}

/** One that yields gives what it yields. */
function fixtureOf({ index, type = UNKNOWN }: Declared): Fixture {
  const result = call(declared(index), [])
  const yields = /^(Async)?(Iterator|Generator|Iterable)$/.test(lastName(type)) && type.k !== "call"
  return { function: declared(index), value: yields ? elementOf(result) : member(result, Op.await) }
}
