/** The items that pass the test, or all of them if none does. */
export function preferring<T>(items: T[], test: (item: T) => unknown): T[] {
  const passing = items.length > 1 ? items.filter(test) : items
  return passing.length > 0 ? passing : items
}
