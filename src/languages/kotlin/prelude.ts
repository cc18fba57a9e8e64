export const PRELUDE = `
  Any
    let<R>((Self) => R): R
    run<R>((this: Self) => R): R
    apply((this: Self)): Self
    also((Self)): Self
    use<R>((Self) => R): R
    takeIf((Self)): Self
    takeUnless((Self)): Self
    toString(): String
    hashCode(): int
    equals(?): boolean
    to(?)
  Iterable<T>
    #element: T
    #index: T
    forEach((T))
    forEachIndexed((int, T))
    onEach((T)): Self
    map<R>((T) => R): List<R>
    mapNotNull<R>((T) => R): List<R>
    mapIndexed<R>((int, T) => R): List<R>
    flatMap((T)): List<?>
    filter((T)): List<T>
    filterNot((T)): List<T>
    filterNotNull(): List<T>
    sortedBy((T)): List<T>
    groupBy((T)): Map<?, List<T>>
    associateBy((T)): Map<?, T>
    associate((T)): Map<?, ?>
    find((T)): T
    first((T)): T
    firstOrNull((T)): T
    last((T)): T
    lastOrNull((T)): T
    single((T)): T
    any((T)): boolean
    all((T)): boolean
    none((T)): boolean
    count((T)): int
    sumOf((T))
    get(?): T
    getOrNull(?): T
    removeAt(?): T
    reversed(): List<T>
    toList(): List<T>
    toMutableList(): List<T>
    toSet(): Set<T>
    asSequence(): Sequence<T>
  Collection<T> extends Iterable<T>
  MutableCollection<T> extends Collection<T>
  List<T> extends Collection<T>
  MutableList<T> extends List<T>
  ArrayList<T> extends MutableList<T>
  Set<T> extends Collection<T>
  MutableSet<T> extends Set<T>
  Sequence<T> extends Iterable<T>
  Array<T> extends Iterable<T>
  Pair<A, B>
    first: A
    second: B
    0: A
    1: B
  Entry<K, V>
    key: K
    value: V
    0: K
    1: V
  Map<K, V>
    #element: Entry<K, V>
    #index: V
    get(K): V
    getValue(K): V
    getOrPut(K, ()): V
    remove(K): V
    keys: Set<K>
    values: Collection<V>
    entries: Set<Entry<K, V>>
    forEach((Entry<K, V>))
  MutableMap<K, V> extends Map<K, V>
  HashMap<K, V> extends MutableMap<K, V>
  WeakReference<T>
    get(): T
  AtomicReference<T>
    get(): T
  ConcurrentHashMap<K, V> extends MutableMap<K, V>
  Lazy<T>
    value: T
  lazy<T>(() => T): Lazy<T>
  with<T, R>(T, (this: T) => R): R
  run<R>(() => R): R
  synchronized<R>(?, () => R): R
  checkNotNull<T>(T): T
  requireNotNull<T>(T): T
  listOf<T>(...T): List<T>
  mutableListOf<T>(...T): MutableList<T>
  emptyList<T>(): List<T>
  mutableSetOf<T>(...T): MutableSet<T>
  mapOf<K, V>(...Pair<K, V>): Map<K, V>
  mutableMapOf<K, V>(...Pair<K, V>): MutableMap<K, V>
  setOf<T>(...T): Set<T>
  arrayOf<T>(...T): Array<T>
`
