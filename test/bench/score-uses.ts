const SAMPLE = 400
const HERITAGE = ["extends", "implements", "overrides"]

const siteOf = ({ file, line }) => `${file}:${line}`
const targetOf = (row) => `${row.target_file}:${row.target_line}`
const sitesOf = (rows = []) => new Set(rows.map(siteOf))

/**
 * Compares `references` with a compiler's rows, for a fixed sample of the declarations that have uses. Precision and
 * recall count lines and certain edges. An answer is whole if it lists every use, be it as a guess or as unresolved.
 */
export async function scoreUses(rows, symbols, references, sampleSize = SAMPLE) {
  const { use = [], optional = [], unknown = [] } = Object.groupBy(rows, ({ status }) => status)
  const declaredAt = Map.groupBy(symbols, siteOf)
  const allowedFor = Map.groupBy([...use, ...optional], targetOf)
  const unknownNamed = Map.groupBy(unknown, ({ name }) => name)
  const declarations = [...Map.groupBy(use, (row) => `${targetOf(row)} ${row.kind}`)]
  const sample = declarations.sort(([one], [other]) => Bun.hash.crc32(one) - Bun.hash.crc32(other)).slice(0, sampleSize)
  const totals = { wanted: 0, found: 0, wrong: 0, whole: 0 }
  for (const [, uses] of sample) {
    const target = targetOf(uses[0])
    const declared = declaredAt.get(target) ?? []
    const [certain, listed, allowed] = [[], [], [...allowedFor.get(target), ...declared]]
    for (const symbol of declared) {
      const { edges, unresolved = [] } = await references(symbol)
      certain.push(...edges.filter(({ confidence }) => confidence === "certain"))
      listed.push(...edges, ...unresolved)
      allowed.push(...(unknownNamed.get(symbol.name) ?? []), ...edges.filter((edge) => isImplicit(edge, symbol.name)))
    }
    const wanted = sitesOf(uses)
    totals.wanted += wanted.size
    totals.found += wanted.intersection(sitesOf(certain)).size
    if (wanted.isSubsetOf(sitesOf(listed))) totals.whole++
    // Where a line declares several things, an answer cannot be held to one of them.
    if (declared.length === 1) totals.wrong += sitesOf(certain).difference(sitesOf(allowed)).size
  }
  const { wanted, found, wrong, whole } = totals
  return { precision: found / Math.max(found + wrong, 1), recall: found / wanted, whole: whole / sample.length }
}

/** Inheritance, `super(...)` and the like use a class on a line that need not name it. They are not judged. */
function isImplicit({ kind, role, text }, name) {
  // The gold requires no import line, and that for Python lists none.
  return role === "import" || HERITAGE.includes(kind) || !text.includes(name)
}
