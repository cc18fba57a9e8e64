/** The names are those that `types.ts` gives to the standard containers. */
export const PRELUDE = `
  Iterable<T>
    #element: T
    __iter__(): Iterator<T>
  Iterator<T> extends Iterable<T>
    __next__(): T
  Sequence<T> extends Iterable<T>
    #index: T
  tuple<T> extends Sequence<T>
  list<T> extends Sequence<T>
    pop(...?): T
    popleft(): T
    copy(): Self
    __add__(...?): Self
    __mul__(...?): Self
  set<T> extends Iterable<T>
    pop(...?): T
    copy(): Self
    union(...?): Self
    difference(...?): Self
    intersection(...?): Self
    __or__(...?): Self
    __and__(...?): Self
    __sub__(...?): Self
  Mapping<K, V> extends Iterable<K>
    #index: V
    get(...?): V
    pop(...?): V
    setdefault(...?): V
    popitem(): [K, V]
    keys(): Iterable<K>
    values(): Iterable<V>
    items(): Iterable<[K, V]>
    copy(): Self
    __or__(...?): Self
  dict<K, V> extends Mapping<K, V>
  Queue<T>
    get(...?): T
    get_nowait(): T
  Awaitable<T>
    #await: T
    result(...?): T
  ContextManager<T>
    __enter__(): T
    __aenter__(): T
`
