// Hashes of all that an index stores: its schema, its keys, and the facts of each language's sample.
// `npm run record:format` writes them to format.json, beside the FORMAT that they belong to.

import { analyze } from "../../src/indexer/analyze"
import { LANGUAGES } from "../../src/languages/registry"
import { lookupKey, WordField, wordKey } from "../../src/store/keys"
import * as model from "../../src/store/model"
import { EDGE_INDEXES, FORMAT, SYMBOL_INDEXES, TABLES } from "../../src/store/schema"
import { chunkText } from "../../src/store/text"
import { sampleOf } from "../languages/samples"

/** Users have indexes of these, so what they hold can no longer change. A release adds its format here. */
export const RELEASED_FORMATS = [1]

const ZSTD_MAGIC = "28b52ffd"

export const RECORD = Bun.file(`${import.meta.dir}/format.json`)

export async function fingerprint() {
  const parts = {
    schema: hashOf(`${TABLES}${SYMBOL_INDEXES}${EDGE_INDEXES}`.replace(/--.*/g, "").split(/\s+/)),
    numbers: hashOf(Object.entries(model).filter(([, value]) => typeof value === "object")),
    keys: hashOf([
      model.symbolKey("a", "b", 1),
      model.fileKey("a"),
      model.nameKey("a"),
      wordKey("a", WordField.name),
      lookupKey(1),
    ]),
  }
  for (const language of LANGUAGES) {
    const { path, source } = sampleOf(language)
    parts[`${language.name} facts`] = hashOf(await storedFor(language.name, path, source))
  }
  return { format: FORMAT, parts }
}

/** Throws if going from `recorded` to `current` would change a released format. */
export function assertRecordable(recorded, current) {
  if (RELEASED_FORMATS.includes(current.format) && !Bun.deepEquals(recorded, current)) {
    throw new Error(`format ${current.format} is released and cannot change; raise FORMAT in src/store/schema.ts`)
  }
}

/** Compressed parts are unpacked, since another version of zstd may pack the same text differently. */
async function storedFor(language, path, source) {
  const { chunks } = chunkText(source)
  const { graph } = await analyze({ path, language, packed: chunks.map(({ compressed }) => compressed) }, 60_000)
  const unpacked = (value) => (isPacked(value) ? Bun.zstdDecompressSync(value).toHex() : value)
  return [chunks.map(({ keys }) => keys), Object.values(graph).map(unpacked)]
}

function isPacked(value) {
  return value instanceof Uint8Array && value.subarray(0, 4).toHex() === ZSTD_MAGIC
}

function hashOf(value) {
  return Bun.CryptoHasher.hash("sha256", JSON.stringify(value), "hex").slice(0, 16)
}

if (import.meta.main) {
  const current = await fingerprint()
  assertRecordable(await RECORD.json(), current)
  await RECORD.write(`${JSON.stringify(current, null, 2)}\n`)
}
