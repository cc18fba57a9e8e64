export const PRELUDE = `
  Iterable<T>
    #element: T
  AsyncIterable<T> extends Iterable<T>
  IteratorResult<T>
    value: T
  Iterator<T> extends Iterable<T>
    next(...?): IteratorResult<T>
    toArray(): Array<T>
  IterableIterator<T> extends Iterator<T>
  Generator<T> extends Iterator<T>
  AsyncIterator<T> extends Iterable<T>
    next(...?): Promise<IteratorResult<T>>
  AsyncIterableIterator<T> extends AsyncIterator<T>
  AsyncGenerator<T> extends AsyncIterator<T>
  ArrayLike<T> extends Iterable<T>
    #index: T
  Array<T> extends ArrayLike<T>
    at(...?): T
    pop(): T
    shift(): T
    push(...T): number
    unshift(...T): number
    concat(...?): Array<T>
    slice(...?): Array<T>
    splice(...?): Array<T>
    reverse(): Array<T>
    toReversed(): Array<T>
    sort((T, T) => ?): Array<T>
    toSorted((T, T) => ?): Array<T>
    filter((T) => ?): Array<T>
    find((T) => ?): T
    findLast((T) => ?): T
    findIndex((T) => ?): number
    findLastIndex((T) => ?): number
    some((T) => ?): boolean
    every((T) => ?): boolean
    forEach((T) => ?): ?
    map<U>((T) => U): Array<U>
    flatMap<U>((T) => Array<U>): Array<U>
    reduce<U>((U, T) => ?, U): U
    reduceRight<U>((U, T) => ?, U): U
    join(...?): string
    values(): Iterator<T>
    entries(): Iterator<[number, T]>
  ReadonlyArray<T> extends Array<T>
  Set<T> extends Iterable<T>
    add(T): Self
    forEach((T) => ?): ?
    keys(): Iterator<T>
    values(): Iterator<T>
  ReadonlySet<T> extends Set<T>
  Map<K, V> extends Iterable<[K, V]>
    get(K): V
    set(K, V): Self
    forEach((V, K) => ?): ?
    keys(): Iterator<K>
    values(): Iterator<V>
    entries(): Iterator<[K, V]>
  ReadonlyMap<K, V> extends Map<K, V>
  WeakMap<K, V> extends Map<K, V>
  WeakRef<T>
    deref(): T
  Mapped<T, V> extends T
    #index #any: V
  Record<K, V>
    #index: V
    #any: V
  #Store<T>
    getState getInitialState(): T
    #call(): T
    #call<U>((T) => U, ?): U
    setState((T) => ?, ?): ?
    subscribe((T, T) => ?): ?
  #Signal<T>
    #call(): T
    update((T) => ?): ?
    asReadonly(): Self
  #Ref<T>
    value #deref: T
  defineProps<T>(): T
  defineModel<T>(): #Ref<T>
  withDefaults<T>(T, ?): T
  $state $derived $bindable<T>(T): T
  Promise<T>
    #await: T
    then<U>((T) => U, ?): Promise<U>
    catch(...?): Promise<T>
    finally(...?): Promise<T>
  PromiseLike<T> extends Promise<T>
`
