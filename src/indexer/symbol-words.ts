import type { Declared } from "../ir/facts"
import { forEachTerm, numberTermsOf } from "../platform/words"
import { Family, fieldKey, KEY_BITS, WordField } from "../store/keys"

type Stretch = Pick<Declared, "index" | "start" | "end">

const OFTEN = 3
const counts = new Uint8Array(1 << KEY_BITS[Family.words])

/**
 * For each declaration in turn: how many word keys it has, then the keys. Nested declarations keep their own words.
 * The words outside all of them go with the first, in a field of their own.
 */
export function symbolWords(source: string, decls: Declared[]): Int32Array {
  const children = Map.groupBy(decls, (decl) => decl.parent)
  const keys: number[] = []
  const add = (key: number): number => {
    if (counts[key] === 0) keys.push(key)
    return counts[key]! < 255 ? ++counts[key]! : 255
  }
  const addName = (term: number): void => void add(fieldKey(term, WordField.name))
  const addBody = (term: number): void => {
    if (add(fieldKey(term, WordField.body)) === OFTEN) add(fieldKey(term, WordField.often))
  }
  const addOutside = (term: number): void => void add(fieldKey(term, WordField.outside))
  const addOwnText = ({ index, start, end }: Stretch, found: (term: number) => void): void => {
    let from = start
    for (const child of children.get(index) ?? []) {
      if (child.start < from || child.end > end) continue
      forEachTerm(source, from, child.start, found)
      from = child.end
    }
    forEachTerm(source, from, Math.min(end, source.length), found)
  }
  for (const decl of decls) {
    const head = keys.push(0) - 1
    forEachTerm(decl.name, 0, decl.name.length, addName)
    numberTermsOf(decl.name).forEach(addName)
    addOwnText(decl, addBody)
    if (head === 0) addOwnText({ index: -1, start: 0, end: source.length }, addOutside)
    keys[head] = keys.length - head - 1
    for (let at = head + 1; at < keys.length; at++) counts[keys[at]!] = 0
  }
  return new Int32Array(keys)
}
