export type NonEmpty<T> = [T, ...T[]]

export const isNonEmpty = <T>(items: T[]): items is NonEmpty<T> => items.length > 0

/** The item of a list that has just one. */
export const onlyItem = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined)

/** The items that pass the test, or all of them if none does. */
export function preferring<T>(items: NonEmpty<T>, test: (item: T) => unknown): NonEmpty<T>
export function preferring<T>(items: T[], test: (item: T) => unknown): T[]
export function preferring<T>(items: T[], test: (item: T) => unknown): T[] {
  const passing = items.length > 1 ? items.filter(test) : items
  return passing.length > 0 ? passing : items
}

/** What `find` makes of the first item of which it makes anything. */
export function firstOf<T, U>(items: Iterable<T>, find: (item: T) => U | undefined): U | undefined {
  for (const item of items) {
    const found = find(item)
    if (found !== undefined) return found
  }
  return undefined
}

/** The declarations whose paths share the longest start with `path`. */
export function nearestTo<T extends { file: { path: string } }>(path: string, symbols: T[]): T[] {
  const shared = symbols.map(({ file }) => {
    let length = 0
    while (length < path.length && path[length] === file.path[length]) length++
    return length === path.length ? length : path.lastIndexOf("/", length - 1)
  })
  const most = shared.reduce((one, other) => Math.max(one, other), -1)
  return symbols.filter((_, at) => shared[at] === most)
}

/** The words of a text that lists them with white space between. */
export const wordSet = (text: string): Set<string> => new Set(text.trim().split(/\s+/))

/** How many numbers of an ascending list are at most `limit`. */
export function countUpTo(ascending: ArrayLike<number>, limit: number): number {
  let low = 0
  let high = ascending.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (ascending[middle]! <= limit) low = middle + 1
    else high = middle
  }
  return low
}
