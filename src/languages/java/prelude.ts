/** How types flow through the standard library's containers, streams, futures and functional interfaces. */
export const JAVA_PRELUDE = `
Object
  toString(): String
  hashCode(): int
  equals(?): boolean
  getClass(): Class
  notify notifyAll wait(...?): ?
String
  substring trim strip toLowerCase toUpperCase replace replaceAll concat formatted format valueOf join repeat(...?): String
  length indexOf lastIndexOf compareTo(...?): int
  isEmpty isBlank startsWith endsWith contains equalsIgnoreCase matches(...?): boolean
  charAt(int): char
  split(...?): #array<String>
  getBytes(...?): #array<byte>
  toCharArray(): #array<char>
Class<T>
  cast newInstance(?): T
  getName getSimpleName(): String
  getEnumConstants(): #array<T>
Enum<E>
  values(): #array<E>
  valueOf(?): E
  name(): String
  ordinal(): int
#array<T>
  #element: T
  #index: T
  length: int
  clone(): Self
Objects
  requireNonNull requireNonNullElse<T>(T, ?): T
Arrays
  asList<T>(...T): List<T>
  stream<T>(#array<T>): Stream<T>
  copyOf copyOfRange<T>(T, ?, ?): T
  sort<T>(#array<T>, Comparator<T>): ?
Collections
  unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection synchronizedList synchronizedSet synchronizedMap<T>(T): T
  singletonList<T>(T): List<T>
  singleton<T>(T): Set<T>
  sort<T>(List<T>, Comparator<T>): ?
Runnable
  #call(): ?
Supplier<T>
  #call get(): T
Callable<T>
  #call call(): T
Consumer<T>
  #call(T): ?
BiConsumer<T, U>
  #call(T, U): ?
Predicate<T>
  #call(T): boolean
BiPredicate<T, U>
  #call(T, U): boolean
Function<T, R>
  #call apply(T): R
BiFunction<T, U, R>
  #call apply(T, U): R
UnaryOperator<T> extends Function<T, T>
BinaryOperator<T> extends BiFunction<T, T, T>
ToIntFunction<T> extends Function<T, int>
ToLongFunction<T> extends Function<T, long>
IntFunction<R> extends Function<int, R>
Comparator<T>
  #call(T, T): int
Iterator<T>
  next previous nextElement(): T
  forEachRemaining((T) => ?): ?
ListIterator Enumeration<T> extends Iterator<T>
Iterable<T>
  #element: T
  iterator listIterator descendingIterator(?): Iterator<T>
  forEach((T) => ?): ?
Collection<T> extends Iterable<T>
  stream parallelStream(): Stream<T>
  get set remove getFirst getLast removeFirst removeLast first last element take pop(...?): T
  peek peekFirst peekLast poll pollFirst pollLast floor ceiling higher lower(...?): T
  subList headSet tailSet subSet reversed(...?): Self
  removeIf replaceAll((T) => ?): ?
  sort((T, T) => ?): ?
  toArray<A>(A): A
  size(): int
  isEmpty(): boolean
List<T> extends Collection<T>
  of<E>(...E): List<E>
  copyOf<E>(Iterable<E>): List<E>
Set<T> extends Collection<T>
  of<E>(...E): Set<E>
  copyOf<E>(Iterable<E>): Set<E>
EnumSet<T> extends Set<T>
  of<E>(...E): EnumSet<E>
  copyOf<E>(Iterable<E>): EnumSet<E>
  allOf noneOf<E>(Class<E>): EnumSet<E>
Queue AbstractCollection<T> extends Collection<T>
ArrayList LinkedList CopyOnWriteArrayList Vector Stack AbstractList<T> extends List<T>
HashSet LinkedHashSet TreeSet SortedSet NavigableSet CopyOnWriteArraySet ConcurrentSkipListSet AbstractSet<T> extends Set<T>
Deque ArrayDeque PriorityQueue BlockingQueue BlockingDeque ArrayBlockingQueue LinkedBlockingQueue LinkedBlockingDeque ConcurrentLinkedQueue ConcurrentLinkedDeque<T> extends Queue<T>
Entry<K, V>
  getKey(): K
  getValue(): V
Map<K, V>
  get getOrDefault put putIfAbsent remove replace(...?): V
  computeIfAbsent(K, (K) => ?): V
  compute computeIfPresent(K, (K, V) => ?): V
  merge(K, V, (V, V) => ?): V
  forEach replaceAll((K, V) => ?): ?
  keySet(): Set<K>
  values(): Collection<V>
  entrySet(): Set<Entry<K, V>>
  firstEntry lastEntry floorEntry ceilingEntry pollFirstEntry(?): Entry<K, V>
  size(): int
HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap IdentityHashMap WeakHashMap Hashtable ConcurrentMap ConcurrentHashMap ConcurrentSkipListMap AbstractMap<K, V> extends Map<K, V>
Optional<T>
  of ofNullable<E>(E): Optional<E>
  get orElse orElseGet orElseThrow(?): T
  filter or ifPresent ifPresentOrElse((T) => ?, ?): Optional<T>
  map<U>((T) => U): Optional<U>
  flatMap<U>((T) => U): U
  stream(): Stream<T>
Stream<T>
  #element: T
  of<E>(...E): Stream<E>
  filter peek takeWhile dropWhile((T) => ?): Stream<T>
  distinct limit skip parallel sequential(?): Stream<T>
  forEach forEachOrdered anyMatch allMatch noneMatch mapToInt mapToLong mapToDouble((T) => ?): ?
  min max findFirst findAny((T, T) => ?): Optional<T>
  sorted((T, T) => ?): Stream<T>
  map<U>((T) => U): Stream<U>
  flatMap<U>((T) => U): U
  toList(): List<T>
  iterator(): Iterator<T>
Reference<T>
  get getAndSet getAcquire(?): T
  updateAndGet getAndUpdate((T) => ?): T
WeakReference SoftReference AtomicReference ThreadLocal<T> extends Reference<T>
Future<T>
  get join getNow(...?): T
CompletionStage<T>
  thenApply thenApplyAsync<U>((T) => U, ?): CompletableFuture<U>
  thenCompose thenComposeAsync<U>((T) => CompletionStage<U>, ?): CompletableFuture<U>
  thenAccept thenAcceptAsync((T) => ?, ?): CompletableFuture<?>
  handle handleAsync<U>((T, Throwable) => U, ?): CompletableFuture<U>
  whenComplete whenCompleteAsync((T, Throwable) => ?, ?): CompletableFuture<T>
  exceptionally((Throwable) => ?): CompletableFuture<T>
  toCompletableFuture orTimeout copy(...?): CompletableFuture<T>
CompletableFuture<T> extends CompletionStage<T>, Future<T>
  completedFuture<U>(U): CompletableFuture<U>
  supplyAsync<U>(() => U, ?): CompletableFuture<U>
`
