/** Numbers the distinct sequences of integers that it is given, from 1. A sequence is the end of a list, from `start`. */
export class Sequences {
  /** Of two sequences with one hash only the later is found, which costs a repeat and nothing else. */
  private readonly byHash = new Map<number, number>()
  private readonly items: number[] = []
  /** Where in `items` each sequence ends. */
  private readonly ends = [0]

  get size(): number {
    return this.ends.length - 1
  }

  find(list: number[], start: number): number | undefined {
    const number = this.byHash.get(hashOf(list, start))
    if (number === undefined) return undefined
    const first = this.ends[number - 1]!
    if (this.ends[number]! - first !== list.length - start) return undefined
    for (let at = start; at < list.length; at++) if (list[at] !== this.items[first + at - start]) return undefined
    return number
  }

  add(list: number[], start: number): number {
    for (let at = start; at < list.length; at++) this.items.push(list[at]!)
    this.ends.push(this.items.length)
    this.byHash.set(hashOf(list, start), this.size)
    return this.size
  }
}

function hashOf(list: number[], start: number): number {
  let hash = 0
  for (let at = start; at < list.length; at++) hash = Math.imul(hash ^ (hash >> 15) ^ list[at]!, 0x2c1b3c6d)
  return hash
}
