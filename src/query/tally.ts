export function sum<Item>(items: Iterable<Item>, amount: (item: Item) => number): number {
  let total = 0
  for (const item of items) total += amount(item)
  return total
}

export function addTo<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount)
}

/** The keys of `items`, those with the largest total amount first. */
export function heaviest<Item, Key>(items: Item[], key: (item: Item) => Key, amount: (item: Item) => number): Key[] {
  const totals = new Map<Key, number>()
  for (const item of items) addTo(totals, key(item), amount(item))
  return [...totals].sort(([, one], [, other]) => other - one).map(([heavy]) => heavy)
}

/** The first of the items with the largest amount. There must be an item. */
export function largest<Item>(items: Item[], amount: (item: Item) => number): Item {
  const measured = items.map((item) => ({ item, amount: amount(item) }))
  return measured.reduce((most, next) => (next.amount > most.amount ? next : most)).item
}

/** The items with the highest scores above 0. Ties keep their order. */
export function best<Item>(items: Item[], scoreOf: (item: Item) => number, count: number): Item[] {
  const scored = items.map((item) => ({ item, score: scoreOf(item) })).filter(({ score }) => score > 0)
  return scored
    .sort((one, other) => other.score - one.score)
    .slice(0, count)
    .map(({ item }) => item)
}
