export const CSHARP_PRELUDE = `
IEnumerable<T>
  #element: T
  GetEnumerator(): IEnumerator<T>
  Where SkipWhile TakeWhile OrderBy OrderByDescending ThenBy ThenByDescending DistinctBy((T) => ?): IEnumerable<T>
  Skip Take Distinct Reverse Concat Union Except Intersect Append Prepend AsEnumerable AsQueryable(...?): IEnumerable<T>
  First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy ElementAt((T) => ?): T
  Any All((T) => ?): bool
  Count Sum Min Max Average((T) => ?): ?
  Select<U>((T) => U): IEnumerable<U>
  SelectMany<U>((T) => IEnumerable<U>): IEnumerable<U>
  GroupBy<K>((T) => K): IEnumerable<IGrouping<K, T>>
  ToDictionary((T) => ?, (T) => ?): ?
  Cast OfType<U>(): IEnumerable<U>
  ToList(): List<T>
  ToArray(): Array<T>
  ToHashSet(): HashSet<T>
IEnumerator<T>
  Current: T
IGrouping<K, T> extends IEnumerable<T>
  Key: K
ICollection IReadOnlyCollection IQueryable IOrderedEnumerable IAsyncEnumerable<T> extends IEnumerable<T>
ISet HashSet SortedSet LinkedList ConcurrentBag ImmutableHashSet<T> extends ICollection<T>, IReadOnlyCollection<T>
IReadOnlyList<T> extends IReadOnlyCollection<T>
  #index: T
IList<T> extends ICollection<T>
  #index: T
Array Collection ReadOnlyCollection ObservableCollection ImmutableArray ImmutableList Span ReadOnlySpan<T> extends IList<T>, IReadOnlyList<T>
List<T> extends IList<T>, IReadOnlyList<T>
  Find FindLast((T) => ?): T
  FindAll GetRange((T) => ?): List<T>
  ForEach Exists RemoveAll FindIndex TrueForAll((T) => ?): ?
  Sort((T, T) => ?): ?
Queue<T> extends IReadOnlyCollection<T>
  Peek Dequeue(): T
  TryPeek TryDequeue(T): bool
Stack<T> extends IReadOnlyCollection<T>
  Peek Pop(): T
  TryPeek TryPop(T): bool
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
  TryGetValue TryRemove(K, V): bool
  GetValueOrDefault GetOrAdd(...?): V
IDictionary<K, V> extends IReadOnlyDictionary<K, V>
Dictionary SortedDictionary SortedList ConcurrentDictionary ImmutableDictionary<K, V> extends IDictionary<K, V>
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
