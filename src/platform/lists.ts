/** The items that pass the test, or all of them if none does. */
export function preferring<T>(items: T[], test: (item: T) => unknown): T[] {
  const passing = items.length > 1 ? items.filter(test) : items
  return passing.length > 0 ? passing : items
}

/** The declarations whose paths share the longest start with `path`. */
export function nearestTo<T extends { file: { path: string } }>(path: string, symbols: T[]): T[] {
  const shared = symbols.map(({ file }) => {
    let length = 0
    while (length < path.length && path[length] === file.path[length]) length++
    return length === path.length ? length : path.lastIndexOf("/", length - 1)
  })
  const most = Math.max(...shared)
  return symbols.filter((_, at) => shared[at] === most)
}
