const each = (names: string, rest: string, indent = ""): string =>
  names
    .split(" ")
    .map((name) => `${indent}${name}${rest}`)
    .join("\n")
const methods = (names: string, rest: string): string => each(names, rest, "  ")

export const CSHARP_PRELUDE = `
IEnumerable<T>
  #element: T
  GetEnumerator(): IEnumerator<T>
${methods("Where SkipWhile TakeWhile OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy", "((T) => ?): IEnumerable<T>")}
${methods("Skip Take Distinct Reverse Concat Union Except Intersect Append Prepend AsEnumerable AsQueryable", "(...?): IEnumerable<T>")}
${methods("First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy ElementAt", "((T) => ?): T")}
${methods("Any All", "((T) => ?): bool")}
${methods("Count Sum Min Max Average", "((T) => ?): ?")}
  Select<U>((T) => U): IEnumerable<U>
  SelectMany<U>((T) => IEnumerable<U>): IEnumerable<U>
  GroupBy<K>((T) => K): IEnumerable<IGrouping<K, T>>
  ToDictionary((T) => ?, (T) => ?): ?
${methods("Cast OfType", "<U>(): IEnumerable<U>")}
  ToList(): List<T>
  ToArray(): Array<T>
  ToHashSet(): HashSet<T>
IEnumerator<T>
  Current: T
IGrouping<K, T> extends IEnumerable<T>
  Key: K
${each("ICollection IReadOnlyCollection IQueryable IOrderedEnumerable IAsyncEnumerable", "<T> extends IEnumerable<T>")}
${each("ISet HashSet SortedSet LinkedList ConcurrentBag ImmutableHashSet", "<T> extends ICollection<T>, IReadOnlyCollection<T>")}
IReadOnlyList<T> extends IReadOnlyCollection<T>
  #index: T
IList<T> extends ICollection<T>
  #index: T
${each("Array Collection ReadOnlyCollection ObservableCollection ImmutableArray ImmutableList Span ReadOnlySpan", "<T> extends IList<T>, IReadOnlyList<T>")}
List<T> extends IList<T>, IReadOnlyList<T>
${methods("Find FindLast", "((T) => ?): T")}
${methods("FindAll GetRange", "((T) => ?): List<T>")}
${methods("ForEach Exists RemoveAll FindIndex TrueForAll", "((T) => ?): ?")}
  Sort((T, T) => ?): ?
Queue<T> extends IReadOnlyCollection<T>
${methods("Peek Dequeue", "(): T")}
${methods("TryPeek TryDequeue", "(T): bool")}
Stack<T> extends IReadOnlyCollection<T>
${methods("Peek Pop", "(): T")}
${methods("TryPeek TryPop", "(T): bool")}
ConcurrentQueue<T> extends Queue<T>
KeyValuePair<K, V>
  Key: K
  Value: V
  0: K
  1: V
IReadOnlyDictionary<K, V> extends IEnumerable<KeyValuePair<K, V>>
  #index: V
  Keys: ICollection<K>
  Values: ICollection<V>
${methods("TryGetValue TryRemove", "(K, V): bool")}
${methods("GetValueOrDefault GetOrAdd", "(...?): V")}
IDictionary<K, V> extends IReadOnlyDictionary<K, V>
${each("Dictionary SortedDictionary SortedList ConcurrentDictionary ImmutableDictionary", "<K, V> extends IDictionary<K, V>")}
Task<T>
  #await: T
  Result: T
  ConfigureAwait(?): Task<T>
  static FromResult<U>(U): Task<U>
ValueTask<T> extends Task<T>
Lazy<T>
  Value: T
Tuple<A, B, C>
  Item1: A
  Item2: B
  Item3: C
`
