const declare = (names: string, head: string): string =>
  names
    .split(" ")
    .map((name) => `${name}${head}`)
    .join("\n")

export const PLAIN_ARRAY = "#array"

/** `#arrow` serves for both `->` and `*`, and `#subscript` for `[]`. */
export const CPP_PRELUDE = `
iterator<T>
  #arrow(): T
  #subscript(): T
pair<K, V>
  first: K
  second: V
  0: K
  1: V
tuple<A, B, C, D>
  0: A
  1: B
  2: C
  3: D
#pointer<T>
  #arrow(): T
  #subscript(): T
  get(): T
  release(): T
  value(): T
  value_or(?): T
  load(?): T
weak_ptr<T>
  lock(): shared_ptr<T>
#range<T>
${declare("begin end cbegin cend rbegin rend find lower_bound upper_bound erase", "(...?): iterator<T>").replace(/^/gm, "  ")}
#sequence<T> extends #range<T>
${declare("#subscript at front back top data emplace_back emplace_front", "(...?): T").replace(/^/gm, "  ")}
${PLAIN_ARRAY}<T> extends #sequence<T>
  #arrow(): T
#mapping<K, V> extends #range<pair<K, V>>
  #subscript(): V
  at(?): V
${declare("unique_ptr shared_ptr auto_ptr optional expected atomic reference_wrapper", "<T> extends #pointer<T>")}
${declare("vector array deque list forward_list span queue stack priority_queue initializer_list", "<T> extends #sequence<T>")}
${declare("set multiset unordered_set unordered_multiset", "<T> extends #range<T>")}
${declare("map multimap unordered_map unordered_multimap", "<K, V> extends #mapping<K, V>")}
future<T>
  get(): T
`

/** The class templates of `std` that the prelude describes. */
export const STANDARD_TEMPLATES = new Set(CPP_PRELUDE.match(/^\w+/gm))
