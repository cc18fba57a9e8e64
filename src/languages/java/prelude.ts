const subtypes = (params: string, base: string, names: string): string =>
  names
    .split(" ")
    .map((name) => `${name}<${params}> extends ${base}<${params}>`)
    .join("\n")
/** Members that share a signature, such as `(): T`. */
const each = (names: string, signature: string): string =>
  names
    .split(" ")
    .map((name) => `  ${name}${signature}`)
    .join("\n")

const factories = (type: string): string => `  of<E>(...E): ${type}<E>\n  copyOf<E>(Iterable<E>): ${type}<E>`

/** How types flow through the standard library's containers, streams, futures and functional interfaces. */
export const JAVA_PRELUDE = `
Object
  toString(): String
  hashCode(): int
  equals(?): boolean
  getClass(): Class
${each("notify notifyAll wait", "(...?): ?")}
String
${each("substring trim strip toLowerCase toUpperCase replace replaceAll concat formatted format valueOf join repeat", "(...?): String")}
${each("length indexOf lastIndexOf compareTo", "(...?): int")}
${each("isEmpty isBlank startsWith endsWith contains equalsIgnoreCase matches", "(...?): boolean")}
  charAt(int): char
  split(...?): #array<String>
  getBytes(...?): #array<byte>
  toCharArray(): #array<char>
Class<T>
${each("cast newInstance", "(?): T")}
${each("getName getSimpleName", "(): String")}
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
${each("requireNonNull requireNonNullElse", "<T>(T, ?): T")}
Arrays
  asList<T>(...T): List<T>
  stream<T>(#array<T>): Stream<T>
${each("copyOf copyOfRange", "<T>(T, ?, ?): T")}
  sort<T>(#array<T>, Comparator<T>): ?
Collections
${each("unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection synchronizedList synchronizedSet synchronizedMap", "<T>(T): T")}
  singletonList<T>(T): List<T>
  singleton<T>(T): Set<T>
  sort<T>(List<T>, Comparator<T>): ?
Runnable
  #call(): ?
Supplier<T>
${each("#call get", "(): T")}
Callable<T>
${each("#call call", "(): T")}
Consumer<T>
  #call(T): ?
BiConsumer<T, U>
  #call(T, U): ?
Predicate<T>
  #call(T): boolean
BiPredicate<T, U>
  #call(T, U): boolean
Function<T, R>
${each("#call apply", "(T): R")}
BiFunction<T, U, R>
${each("#call apply", "(T, U): R")}
UnaryOperator<T> extends Function<T, T>
BinaryOperator<T> extends BiFunction<T, T, T>
ToIntFunction<T> extends Function<T, int>
ToLongFunction<T> extends Function<T, long>
IntFunction<R> extends Function<int, R>
Comparator<T>
  #call(T, T): int
Iterator<T>
${each("next previous nextElement", "(): T")}
  forEachRemaining((T) => ?): ?
${subtypes("T", "Iterator", "ListIterator Enumeration")}
Iterable<T>
  #element: T
${each("iterator listIterator descendingIterator", "(?): Iterator<T>")}
  forEach((T) => ?): ?
Collection<T> extends Iterable<T>
${each("stream parallelStream", "(): Stream<T>")}
${each("get set remove getFirst getLast removeFirst removeLast first last element take pop", "(...?): T")}
${each("peek peekFirst peekLast poll pollFirst pollLast floor ceiling higher lower", "(...?): T")}
${each("subList headSet tailSet subSet reversed", "(...?): Self")}
${each("removeIf replaceAll", "((T) => ?): ?")}
  sort((T, T) => ?): ?
  toArray<A>(A): A
  size(): int
  isEmpty(): boolean
List<T> extends Collection<T>
${factories("List")}
Set<T> extends Collection<T>
${factories("Set")}
EnumSet<T> extends Set<T>
${factories("EnumSet")}
${each("allOf noneOf", "<E>(Class<E>): EnumSet<E>")}
${subtypes("T", "Collection", "Queue AbstractCollection")}
${subtypes("T", "List", "ArrayList LinkedList CopyOnWriteArrayList Vector Stack AbstractList")}
${subtypes("T", "Set", "HashSet LinkedHashSet TreeSet SortedSet NavigableSet CopyOnWriteArraySet ConcurrentSkipListSet AbstractSet")}
${subtypes("T", "Queue", "Deque ArrayDeque PriorityQueue BlockingQueue BlockingDeque ArrayBlockingQueue LinkedBlockingQueue LinkedBlockingDeque ConcurrentLinkedQueue ConcurrentLinkedDeque")}
Entry<K, V>
  getKey(): K
  getValue(): V
Map<K, V>
${each("get getOrDefault put putIfAbsent remove replace", "(...?): V")}
  computeIfAbsent(K, (K) => ?): V
${each("compute computeIfPresent", "(K, (K, V) => ?): V")}
  merge(K, V, (V, V) => ?): V
${each("forEach replaceAll", "((K, V) => ?): ?")}
  keySet(): Set<K>
  values(): Collection<V>
  entrySet(): Set<Entry<K, V>>
${each("firstEntry lastEntry floorEntry ceilingEntry pollFirstEntry", "(?): Entry<K, V>")}
  size(): int
${subtypes("K, V", "Map", "HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap IdentityHashMap WeakHashMap Hashtable ConcurrentMap ConcurrentHashMap ConcurrentSkipListMap AbstractMap")}
Optional<T>
${each("of ofNullable", "<E>(E): Optional<E>")}
${each("get orElse orElseGet orElseThrow", "(?): T")}
${each("filter or ifPresent ifPresentOrElse", "((T) => ?, ?): Optional<T>")}
  map<U>((T) => U): Optional<U>
  flatMap<U>((T) => U): U
  stream(): Stream<T>
Stream<T>
  #element: T
  of<E>(...E): Stream<E>
${each("filter peek takeWhile dropWhile", "((T) => ?): Stream<T>")}
${each("distinct limit skip parallel sequential", "(?): Stream<T>")}
${each("forEach forEachOrdered anyMatch allMatch noneMatch mapToInt mapToLong mapToDouble", "((T) => ?): ?")}
${each("min max findFirst findAny", "((T, T) => ?): Optional<T>")}
  sorted((T, T) => ?): Stream<T>
  map<U>((T) => U): Stream<U>
  flatMap<U>((T) => U): U
  toList(): List<T>
  iterator(): Iterator<T>
Reference<T>
${each("get getAndSet getAcquire", "(?): T")}
${each("updateAndGet getAndUpdate", "((T) => ?): T")}
${subtypes("T", "Reference", "WeakReference SoftReference AtomicReference ThreadLocal")}
Future<T>
${each("get join getNow", "(...?): T")}
CompletionStage<T>
${each("thenApply thenApplyAsync", "<U>((T) => U, ?): CompletableFuture<U>")}
${each("thenCompose thenComposeAsync", "<U>((T) => CompletionStage<U>, ?): CompletableFuture<U>")}
${each("thenAccept thenAcceptAsync", "((T) => ?, ?): CompletableFuture<?>")}
${each("handle handleAsync", "<U>((T, Throwable) => U, ?): CompletableFuture<U>")}
${each("whenComplete whenCompleteAsync", "((T, Throwable) => ?, ?): CompletableFuture<T>")}
  exceptionally((Throwable) => ?): CompletableFuture<T>
${each("toCompletableFuture orTimeout copy", "(...?): CompletableFuture<T>")}
CompletableFuture<T> extends CompletionStage<T>, Future<T>
  completedFuture<U>(U): CompletableFuture<U>
  supplyAsync<U>(() => U, ?): CompletableFuture<U>
`
