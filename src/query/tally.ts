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
  return [...totals.keys()].sort((one, other) => totals.get(other)! - totals.get(one)!)
}
