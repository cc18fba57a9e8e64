const UNWRAPPING = `  #some: T
  #element: T
  unwrap expect unwrap_or unwrap_or_else unwrap_or_default(...?): T
  as_ref as_mut as_deref as_deref_mut cloned copied or or_else(...?): Self
  iter iter_mut into_iter(...?): Iterator<T>
  map_or map_or_else<U>(?, (T) => U): U
  and_then<U>((T) => U): U`

/** `#some` is what `?` and the patterns `Some` and `Ok` take out; `#error` is what `Err` does. */
export const RUST_PRELUDE = `
Derived
  clone to_owned default(...?): Self
Option<T>
${UNWRAPPING}
  take replace xor(...?): Self
  filter is_some_and inspect((T) => ?): Self
  insert get_or_insert get_or_insert_with(...?): T
  ok_or ok_or_else(...?): Result<T, ?>
  map<U>((T) => U): Option<U>
Result<T, E>
${UNWRAPPING}
  #error: E
  unwrap_err expect_err(...?): E
  context with_context(...?): Result<T, ?>
  ok(): Option<T>
  err(): Option<E>
  map<U>((T) => U): Result<U, E>
  map_err<F>((E) => F): Result<T, F>
Some<T>(T): Option<T>
Ok<T>(T): Result<T, ?>
Err<E>(E): Result<?, E>
Future<T>
  #await: T
Iterator<T>
  #element: T
  next next_back last nth peek min max(...?): Option<T>
  rev skip take chain cloned copied peekable fuse by_ref step_by cycle into_iter(...?): Iterator<T>
  filter skip_while take_while inspect((T) => ?): Iterator<T>
  any all for_each try_for_each position rposition partition((T) => ?)
  find rfind min_by_key max_by_key((T) => ?): Option<T>
  min_by max_by reduce((T, T) => ?): Option<T>
  map<U>((T) => U): Iterator<U>
  filter_map map_while<U>((T) => Option<U>): Iterator<U>
  find_map<U>((T) => U): U
  flat_map<U>((T) => Iterator<U>): Iterator<U>
  enumerate(): Iterator<[usize, T]>
  zip<U>(Iterator<U>): Iterator<[T, U]>
  fold<A>(A, (A, T) => ?): A
  collect<C>(): C
IntoIterator Iter IterMut IntoIter Peekable DoubleEndedIterator ExactSizeIterator<T> extends Iterator<T>
Vec<T>
  #element: T
  #index: T
  new with_capacity to_vec as_slice as_mut_slice as_ref split_off into_boxed_slice(...?): Self
  iter iter_mut into_iter drain(...?): Iterator<T>
  get get_mut first first_mut last last_mut pop pop_front pop_back front back peek(...?): Option<T>
  remove swap_remove(...?): T
  retain retain_mut sort_by_key sort_unstable_by_key binary_search_by dedup_by_key partition_point((T) => ?)
  sort_by sort_unstable_by dedup_by((T, T) => ?)
  split_first split_last(...?): Option<[T, Self]>
  split_at split_at_mut(...?): [Self, Self]
  windows chunks chunks_exact(...?): Iterator<Self>
VecDeque LinkedList HashSet BTreeSet BinaryHeap<T> extends Vec<T>
Map<K, V>
  #element: [K, V]
  #index: V
  new with_capacity(...?): Self
  get get_mut remove insert(...?): Option<V>
  iter iter_mut into_iter drain(...?): Iterator<[K, V]>
  values values_mut into_values(...?): Iterator<V>
  keys into_keys(...?): Iterator<K>
  retain((K, V) => ?)
  entry(?): Entry<V>
HashMap BTreeMap IndexMap<K, V> extends Map<K, V>
Entry<V>
  or_insert or_insert_with or_default(...?): V
Box Rc Arc Pin Cow Ref RefMut MutexGuard ManuallyDrop Lazy LazyLock<T>
  #deref: T
  new<U>(U): Box<U>
  as_ref as_mut into_owned(...?): T
RefCell<T>
  new<U>(U): RefCell<U>
  borrow borrow_mut get get_mut into_inner replace take(...?): T
Cell<T> extends RefCell<T>
Mutex<T>
  new<U>(U): Mutex<U>
  lock try_lock read write get_mut into_inner(...?): Result<T, ?>
RwLock<T> extends Mutex<T>
Weak<T>
  upgrade(): Option<T>
Borrow<T>
  borrow borrow_mut as_ref as_mut into(...?): T
BorrowMut AsRef AsMut Into<T> extends Borrow<T>
replace<T>(T): T
take<T>(T): T
`
