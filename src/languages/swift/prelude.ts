export const PRELUDE = `
  Sequence<Element>
    #element: Element
    forEach((Element))
    map<R>((Element) => R): Array<R>
    compactMap<R>((Element) => R): Array<R>
    flatMap((Element)): Array<?>
    filter((Element)): Array<Element>
    sorted((Element, Element)): Array<Element>
    reversed(): Array<Element>
    enumerated(): Array<[Int, Element]>
    reduce<R>(R, (R, Element)): R
    contains((Element)): Bool
    allSatisfy((Element)): Bool
    first: Element
    first((Element)): Element
  Collection<Element> extends Sequence<Element>
    #index: Element
    last: Element
    dropFirst(): Array<Element>
    dropLast(): Array<Element>
    firstIndex((Element)): Int
  Array<Element> extends Collection<Element>
    popLast(): Element
    removeFirst(): Element
    removeLast(): Element
  Set<Element> extends Collection<Element>
  Dictionary<Key, Value> extends Collection<[Key, Value]>
    #index: Value
    keys: Array<Key>
    values: Array<Value>
    removeValue(Key): Value
    mapValues<R>((Value) => R): Dictionary<Key, R>
  Result<Success, Failure>
    get(): Success
`
