/** How far a decorator or modifier may stand above the line of a declaration's name. */
const TOLERANCE = 3
const CONSTRUCTORS = new Set(["constructor", "__init__", "__new__", "<init>"])

/**
 * Compares exported calls with a compiler's rows. The unit is a distinct pair of calling file and callee, where a
 * callee is a set of equally right declarations: overloads, a class and its constructors, the members of a union.
 */
export function scoreCalls(rows, calls) {
  const declarations = Map.groupBy(rows.flatMap(targetsOf), ({ file }) => file)
  const rowsByFile = Map.groupBy(rows, ({ file }) => file)
  const callsByFile = Map.groupBy(
    calls.filter(({ confidence }) => confidence === "certain"),
    ({ file }) => file,
  )
  const totals = { pairs: 0, found: 0, right: 0, wrong: 0 }
  for (const file of new Set([...rowsByFile.keys(), ...callsByFile.keys()])) {
    const targets = (callsByFile.get(file) ?? []).map((call) => snap(call, declarations.get(call.targetFile) ?? []))
    const counts = scoreFile(rowsByFile.get(file) ?? [], new Map(targets.map(({ id, name }) => [id, name])))
    for (const key of Object.keys(totals)) totals[key] += counts[key]
  }
  const { pairs, found, right, wrong } = totals
  return { pairs, precision: right / Math.max(right + wrong, 1), recall: found / Math.max(pairs, 1) }
}

function scoreFile(rows, predicted) {
  const callees = calleesOf(rows)
  const isNarrowest = (callee) => !callees.some((other) => other.size < callee.size && other.isSubsetOf(callee))
  const required = callees.filter(isNarrowest)
  // Not judged: a variable that the compiler stops at, and a name that it could not resolve either.
  const variables = new Set(rows.filter(({ status }) => status !== "in").flatMap((row) => idsOf(row)))
  const unknown = new Set(rows.flatMap((row) => (row.status === "unknown" ? [row.name, row.target_name] : [])))
  const right = new Set()
  let wrong = 0
  for (const [id, name] of predicted) {
    const callee = callees.find((each) => each.has(id))
    if (callee) right.add(callee)
    else if (!variables.has(id) && !unknown.has(name)) wrong++
  }
  const found = required.filter((callee) => !callee.isDisjointFrom(predicted)).length
  return { pairs: required.length, found, right: right.size, wrong }
}

/** A file's distinct callees, narrowest first. */
function calleesOf(rows) {
  const sites = Map.groupBy(
    rows.filter(({ status }) => status === "in"),
    ({ line, name }) => `${line} ${name}`,
  )
  const callees = [...sites.values()].flatMap((site) => {
    const options = distinct(site.map(idsOf))
    // Alternatives in one file share a row, so two rows for one file and name are two calls.
    const isOneCall = new Set(site.map((row) => `${row.target_file} ${row.target_name}`)).size === options.length
    return isOneCall ? [options.flat()] : options
  })
  return distinct(callees)
    .sort((one, other) => one.length - other.length)
    .map((ids) => new Set(ids))
}

/** The compiler's declaration that a call's target stands for. The gold names a constructor after its class. */
function snap({ targetFile, targetName, targetLine }, known) {
  const near = known.filter(({ name, line, isLater }) => {
    const isNamed = name === targetName || (isLater && CONSTRUCTORS.has(targetName))
    return isNamed && line >= targetLine && line <= targetLine + TOLERANCE
  })
  return near.sort((one, other) => one.line - other.line)[0] ?? declaration(targetFile, targetName, targetLine)
}

function targetsOf({ target_file, target_name, target_line }) {
  const lines = target_line.split(",").filter(Boolean)
  return lines.map((line, at) => ({ ...declaration(target_file, target_name, Number(line)), isLater: at > 0 }))
}

const declaration = (file, name, line) => ({ file, name, line, id: `${file}\t${name}\t${line}` })
const idsOf = (row) => targetsOf(row).map(({ id }) => id)
const distinct = (lists) => [...new Map(lists.map((ids) => [ids.toSorted().join("\n"), ids])).values()]
