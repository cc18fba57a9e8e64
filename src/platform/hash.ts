/** A 32-bit FNV-1a hash. Stored in indexes, so it must never change within a format. */
export function hash32(text: string, seed = 0x811c9dc5): number {
  let hash = seed
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash | 0
}

/** A hash that is a safe integer, and so an exact key in both SQLite and JSON. */
export function hash53(data: string | Uint8Array): number {
  return Number(Bun.hash.xxHash3(data) >> 11n)
}
