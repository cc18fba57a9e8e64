// Gives each written name its targets, or the reason that it has none.
import { type Expr, Op, ROLES } from "../ir/expr"
import { Flag, has, isCallableKind, isTypeKind, isValueKind } from "../ir/facts"
import { type Occurrence, OccurrenceFlag, type OccurrenceRole } from "../ir/occurrence"
import { onlyItem, preferring } from "../platform/lists"
import { MAX_GUESSES, resolveCall } from "./calls"
import type { Context } from "./context"
import { isPrelude } from "./prelude"
import { rulesOf } from "./scopes"
import { type External, filterSymbols, optionsOf, type Sym, type Symbols, type Value } from "./values"

/**
 * Without a target, a name is known to be a library's (`external`), or something of the project that is no symbol
 * (`local`), or else it could be anything (`unresolved`).
 */
export type Outcome =
  | { status: "certain" | "guess"; target: Sym }
  | { status: "external"; library: Pick<External, "name" | "from"> | undefined }
  | { status: "local" | "unresolved" }

/** One meaning of an occurrence. `Shop()` has two: it calls a constructor, and names a class. */
export interface Use {
  occurrence: Occurrence
  role: OccurrenceRole
  outcome: Outcome
}

const UNRESOLVED: Outcome = { status: "unresolved" }
const LOCAL: Outcome = { status: "local" }

export function addUses(context: Context, occurrence: Occurrence, uses: Use[]): void {
  const { role, target } = occurrence
  const first = uses.length
  if (role === "call" && target.k === "call") addCall(context, occurrence, target, uses)
  else
    for (const outcome of outcomesOf(context, occurrence))
      uses.push({ occurrence, role: roleOf(occurrence, outcome), outcome })
  if (has(occurrence, OccurrenceFlag.tentative))
    uses.push(...uses.splice(first).filter((use) => "target" in use.outcome))
}

function roleOf(occurrence: Occurrence, outcome: Outcome): OccurrenceRole {
  const decl = has(occurrence, OccurrenceFlag.runs) && "target" in outcome ? outcome.target.decl : undefined
  return decl && isCallableKind(decl.kind) && !decl.required ? "call" : occurrence.role
}

function addCall(context: Context, occurrence: Occurrence, call: Expr & { k: "call" }, uses: Use[]): void {
  const { targets, confidence } = resolveCall(context, context.file, call)
  const named = context.find(context.file, call.of, "call")
  const status = confidence === "certain" ? confidence : "guess"
  for (const target of targets) {
    uses.push({ occurrence, role: has(target.decl, Flag.converts) ? "type" : "call", outcome: { status, target } })
  }
  if (targets.length === 0) {
    const outcome = confidence === "external" ? externalOutcome(named) : unexplained(context, call.of)
    uses.push({ occurrence, role: "call", outcome })
  }
  if (has(occurrence, OccurrenceFlag.implicit)) return
  // What runs need not be what is named: a class's constructor does, or the function that a variable holds.
  for (const option of optionsOf(named)) {
    const target = option.k === "symbols" ? option.symbols[0] : undefined
    if (!target || isCallableKind(target.decl.kind) || isPrelude(target.file) || targets.includes(target)) continue
    uses.push({
      occurrence,
      role: isTypeKind(target.decl.kind) ? "type" : "read",
      outcome: { status: "certain", target },
    })
  }
}

function outcomesOf(context: Context, { role, target }: Occurrence): Outcome[] {
  const found = meaningsOf(context, target, role)
  const only = onlyItem(found)
  const sole = only && soleTarget(only)
  if (sole) return [{ status: "certain", target: sole }]
  const outcomes: Outcome[] = []
  for (const option of found) if (option.k === "symbols") addTargets(context, option, outcomes)
  if (outcomes.length > 0) return outcomes
  if (found.length > 0 && found.every(isLibrarys)) return [externalOutcome(found[0])]
  const isNoSymbol = found.length > 0 && found.every(({ k }) => k === "local" || k === "module" || k === "space")
  return [isNoSymbol ? LOCAL : unexplained(context, target)]
}

/** An import brings in whatever has the name. */
function meaningsOf(context: Context, target: Expr, role: OccurrenceRole): Value[] {
  const { file } = context
  if (role === "import") return ROLES.flatMap((each) => optionsOf(context.find(file, target, each)))
  return optionsOf(context.find(file, target, role === "type" || role === "inherit" ? "type" : "value"))
}

/** Most names mean one plain declaration, and need none of the care of `addTargets`. */
function soleTarget(found: Value): Sym | undefined {
  if (found.k !== "symbols" || found.symbols.length > 1 || found.isGuess) return undefined
  const [symbol] = found.symbols
  const isPlain =
    !isPrelude(symbol.file) && !has(symbol.decl, Flag.mayBeInherited) && !rulesOf(symbol.file).definitionsOf
  return isPlain ? symbol : undefined
}

function addTargets(context: Context, found: Symbols, outcomes: Outcome[]): void {
  const [first] = found.symbols
  if (isPrelude(first.file)) return
  const { definitionsOf } = rulesOf(first.file)
  const isFunction = isCallableKind(first.decl.kind)
  const meant = isFunction ? preferring(found.symbols, ({ decl }) => !has(decl, Flag.abstract)) : namesakesOf(found)
  if (meant.length > MAX_GUESSES) return
  for (const symbol of meant) {
    const target = definitionsOf?.(symbol, context)[0] ?? symbol
    // A getter and its setter are one property. Of twins that are no functions, the first stands for all.
    const isSure = isFunction ? meant.length === 1 : symbol === first || symbol.decl.kind === "property"
    const isNew = !outcomes.some((known) => "target" in known && known.target === target)
    if (isNew) outcomes.push({ status: isSure && !found.isGuess ? "certain" : "guess", target })
  }
  const inherited = has(first.decl, Flag.mayBeInherited) ? inheritedField(context, first) : undefined
  if (inherited) context.guarded(first, () => addTargets(context, { ...inherited, isGuess: true }, outcomes))
}

function inheritedField(context: Context, field: Sym): Symbols | undefined {
  const holder = context.parentOf(field)
  const bases = holder && context.member(context.selfOf(holder), Op.super, "value")
  const found = bases && context.member(bases, field.decl.name, "value")
  return filterSymbols(found, ({ decl }) => isValueKind(decl.kind))
}

function namesakesOf({ symbols }: Symbols): Sym[] {
  const [first] = symbols
  if (!isValueKind(first.decl.kind) || symbols.length === 1) return [first]
  return symbols.slice(0, MAX_GUESSES).filter(({ decl }) => isValueKind(decl.kind))
}

function isLibrarys(value: Value): boolean {
  return value.k === "external" || (value.k === "symbols" && isPrelude(value.symbols[0].file))
}

function externalOutcome(value: Value | undefined): Outcome {
  return { status: "external", library: value?.k === "external" && value.from !== undefined ? value : undefined }
}

/** A field of an anonymous record or a tuple is no symbol, but it is known not to be any other. */
function unexplained(context: Context, expr: Expr): Outcome {
  if (expr.k !== "member") return UNRESOLVED
  const receivers = optionsOf(context.evaluate(context.file, expr.of))
  const isRecordField = (receiver: Value): boolean =>
    receiver.k === "record" && !receiver.isView && receiver.field(expr.name) !== undefined
  const isAllKnown = receivers.every(({ k }) => k !== "unknown")
  return isAllKnown && receivers.some(isRecordField) ? LOCAL : UNRESOLVED
}
