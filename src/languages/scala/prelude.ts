export const SCALA_PRELUDE = `
Iterable<T>
  #element head last: T
  headOption lastOption: Option<T>
  tail init reverse distinct sorted toList toSeq toVector toSet toArray iterator view: Iterable<T>
  #call(?): T
  take drop slice(?, ?): Self
  filter filterNot withFilter takeWhile dropWhile sortBy distinctBy tapEach((T)): Self
  foreach exists forall count partition((T))
  find((T)): Option<T>
  minBy maxBy((T)): T
  map collect<U>((T) => U): Iterable<U>
  flatMap<U>((T) => Iterable<U>): Iterable<U>
  foldLeft<U>(U, (U, T)): U
  groupBy<K>((T) => K): Map<K, Iterable<T>>
  zipWithIndex: Iterable<[T, Int]>
Seq IndexedSeq List Vector Array Set Iterator LazyList ListBuffer ArrayBuffer Queue<T> extends Iterable<T>
Seq IndexedSeq List Vector Array Set<T>(...T): Iterable<T>
Option Try Future<T>
  #element get: T
  getOrElse(?): T
  orElse recover(?): Self
  toList: List<T>
  toOption: Option<T>
  filter filterNot withFilter((T)): Self
  foreach exists forall((T))
  map collect<U>((T) => U): Option<U>
  flatMap<U>((T) => Option<U>): Option<U>
Option Some Try Future<T>(T): Option<T>
Either<E, T> extends Option<T>
Map<K, V> extends Iterable<[K, V]>
  #call(?): V
  get(?): Option<V>
  getOrElse getOrElseUpdate(?, ?): V
  keys keySet: Iterable<K>
  values: Iterable<V>
`
