const POINTERS = ["Box", "Rc", "Arc", "Pin", "Cow", "Ref", "RefMut", "MutexGuard", "ManuallyDrop", "Lazy", "LazyLock"]
const SEQUENCES = ["VecDeque", "LinkedList", "HashSet", "BTreeSet", "BinaryHeap"]
const MAPS = ["HashMap", "BTreeMap", "IndexMap"]
const ITERATORS = [
  "IntoIterator",
  "Iter",
  "IterMut",
  "IntoIter",
  "Peekable",
  "DoubleEndedIterator",
  "ExactSizeIterator",
]

/** One line for each of several members that have the same signature. With `()`, they take any arguments. */
const each = (names: string, signature: string): string =>
  names
    .split(" ")
    .map((name) => `  ${name}${signature.replace("()", "(...?)")}`)
    .join("\n")

const UNWRAPPING = `  #some: T
  #element: T
${each("unwrap expect unwrap_or unwrap_or_else unwrap_or_default", "(): T")}
${each("as_ref as_mut as_deref as_deref_mut cloned copied or or_else", "(): Self")}
${each("iter iter_mut into_iter", "(): Iterator<T>")}
${each("map_or map_or_else", "<U>(?, (T) => U): U")}
${each("and_then", "<U>((T) => U): U")}`

/** `#some` is what `?` and the patterns `Some` and `Ok` take out; `#error` is what `Err` does. */
export const RUST_PRELUDE = `
Derived
${each("clone to_owned default", "(): Self")}
Option<T>
${UNWRAPPING}
${each("take replace xor", "(): Self")}
${each("filter is_some_and inspect", "((T) => ?): Self")}
${each("insert get_or_insert get_or_insert_with", "(): T")}
${each("ok_or ok_or_else", "(): Result<T, ?>")}
  map<U>((T) => U): Option<U>
Result<T, E>
${UNWRAPPING}
  #error: E
${each("unwrap_err expect_err", "(): E")}
${each("context with_context", "(): Result<T, ?>")}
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
${each("next next_back last nth peek min max", "(): Option<T>")}
${each("rev skip take chain cloned copied peekable fuse by_ref step_by cycle into_iter", "(): Iterator<T>")}
${each("filter skip_while take_while inspect", "((T) => ?): Iterator<T>")}
${each("any all for_each try_for_each position rposition partition", "((T) => ?)")}
${each("find rfind min_by_key max_by_key", "((T) => ?): Option<T>")}
${each("min_by max_by reduce", "((T, T) => ?): Option<T>")}
  map<U>((T) => U): Iterator<U>
${each("filter_map map_while", "<U>((T) => Option<U>): Iterator<U>")}
  find_map<U>((T) => U): U
  flat_map<U>((T) => Iterator<U>): Iterator<U>
  enumerate(): Iterator<[usize, T]>
  zip<U>(Iterator<U>): Iterator<[T, U]>
  fold<A>(A, (A, T) => ?): A
  collect<C>(): C
${ITERATORS.map((name) => `${name}<T> extends Iterator<T>`).join("\n")}
Vec<T>
  #element: T
  #index: T
${each("new with_capacity to_vec as_slice as_mut_slice as_ref split_off into_boxed_slice", "(): Self")}
${each("iter iter_mut into_iter drain", "(): Iterator<T>")}
${each("get get_mut first first_mut last last_mut pop pop_front pop_back front back peek", "(): Option<T>")}
${each("remove swap_remove", "(): T")}
${each("retain retain_mut sort_by_key sort_unstable_by_key binary_search_by dedup_by_key partition_point", "((T) => ?)")}
${each("sort_by sort_unstable_by dedup_by", "((T, T) => ?)")}
${each("split_first split_last", "(): Option<[T, Self]>")}
${each("split_at split_at_mut", "(): [Self, Self]")}
${each("windows chunks chunks_exact", "(): Iterator<Self>")}
${SEQUENCES.map((name) => `${name}<T> extends Vec<T>`).join("\n")}
Map<K, V>
  #element: [K, V]
  #index: V
${each("new with_capacity", "(): Self")}
${each("get get_mut remove insert", "(): Option<V>")}
${each("iter iter_mut into_iter drain", "(): Iterator<[K, V]>")}
${each("values values_mut into_values", "(): Iterator<V>")}
${each("keys into_keys", "(): Iterator<K>")}
  retain((K, V) => ?)
  entry(?): Entry<V>
${MAPS.map((name) => `${name}<K, V> extends Map<K, V>`).join("\n")}
Entry<V>
${each("or_insert or_insert_with or_default", "(): V")}
${POINTERS.map((name) => `${name}<T>\n  #deref: T\n  new<U>(U): ${name}<U>\n${each("as_ref as_mut into_owned", "(): T")}`).join("\n")}
RefCell<T>
  new<U>(U): RefCell<U>
${each("borrow borrow_mut get get_mut into_inner replace take", "(): T")}
Cell<T> extends RefCell<T>
Mutex<T>
  new<U>(U): Mutex<U>
${each("lock try_lock read write get_mut into_inner", "(): Result<T, ?>")}
RwLock<T> extends Mutex<T>
Weak<T>
  upgrade(): Option<T>
Borrow<T>
${each("borrow borrow_mut as_ref as_mut into", "(): T")}
${["BorrowMut", "AsRef", "AsMut", "Into"].map((name) => `${name}<T> extends Borrow<T>`).join("\n")}
replace<T>(T): T
take<T>(T): T
`
