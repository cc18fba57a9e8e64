/** Enough that losing one call of the largest corpus shows. */
const DIGITS = 4

export function rounded(figures) {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(DIGITS))]))
}

/** Figures hold if none is below the recorded one. One that was never recorded does not hold. */
export function compareFigures(figures, recorded = {}) {
  const names = Object.keys({ ...figures, ...recorded })
  const describe = (name) => {
    const change = figures[name] === recorded[name] ? "" : ` (baseline ${recorded[name] ?? "missing"})`
    return `${name} ${figures[name]?.toFixed(DIGITS)}${change}`
  }
  return { holds: names.every((name) => figures[name] >= recorded[name]), summary: names.map(describe).join(", ") }
}
