export const DART_PRELUDE = `
Iterable<T>
  #element first last single firstOrNull lastOrNull singleOrNull: T
  reversed: Iterable<T>
  elementAt(?): T
  firstWhere lastWhere singleWhere((T)): T
  where takeWhile skipWhile((T)): Iterable<T>
  take skip followedBy(?): Iterable<T>
  any every forEach((T))
  map<U>((T) => U): Iterable<U>
  expand<U>((T) => Iterable<U>): Iterable<U>
  whereType cast<U>(): Iterable<U>
  fold<U>(U, (U, T)): U
  toList(): List<T>
  toSet(): Set<T>
List<T> extends Iterable<T>
  #index: T
  removeAt removeLast(?): T
  removeWhere indexWhere((T))
  sort((T, T))
  sublist(?, ?): List<T>
Set Queue<T> extends Iterable<T>
MapEntry<K, V>
  key: K
  value: V
Map<K, V>
  #index: V
  keys: Iterable<K>
  values: Iterable<V>
  entries: Iterable<MapEntry<K, V>>
  remove putIfAbsent(?, ?): V
  forEach((K, V))
Future FutureOr<T>
  #await: T
  then<U>((T) => U): Future<U>
  whenComplete catchError timeout(?): Self
Completer<T>
  future: Future<T>
Stream<T>
  #element: T
  first last single: Future<T>
  listen forEach((T))
  where((T)): Stream<T>
  map<U>((T) => U): Stream<U>
  toList(): Future<List<T>>
StreamController<T>
  stream: Stream<T>
`
