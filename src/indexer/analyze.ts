import { readerFor } from "../frameworks/read"
import { encodeBody, encodeSurface } from "../ir/codec"
import type { Facts } from "../ir/facts"
import { encodeLayout } from "../ir/layout"
import { extract } from "../languages/extract"
import { languageNamed } from "../languages/registry"
import type { AddedLanguage } from "../platform/added-languages"
import { identitiesOf } from "../resolve/scopes"
import { compress } from "../store/bytes"
import { FileState, type GraphRecord, type SymbolRecord, symbolKey } from "../store/model"
import { unpackText } from "../store/text"
import { ParseTimeout } from "../syntax/parser"
import { providerKeys } from "./stored-source"
import { symbolWords } from "./symbol-words"

export interface ParseJob {
  path: string
  language: string
  packed: Uint8Array[]
}

export interface Analysis {
  graph?: GraphRecord
  problem?: { state: FileState; reason: string }
}

/** Parses stored text into what the index keeps of it. It throws if the grammar crashes, which spoils the thread. */
export async function analyze(
  { path, language, packed }: ParseJob,
  timeoutMs: number,
  added?: AddedLanguage[],
): Promise<Analysis> {
  const source = packed.map(unpackText).join("")
  const definition = languageNamed(language, added)
  if (!definition) throw new Error(`there is no language named ${language}`)
  try {
    const { facts, incomplete } = await extract(definition, path, source, timeoutMs, readerFor(language, path, source))
    const graph: GraphRecord = {
      surface: compress(encodeSurface(facts)),
      body: compress(encodeBody(facts)),
      layout: compress(encodeLayout(facts.layout)),
      provides: providerKeys(facts),
      symbols: symbolRecords(path, facts),
      words: symbolWords(source, facts.decls),
    }
    return { graph, problem: incomplete ? { state: FileState.partial, reason: incomplete } : undefined }
  } catch (error) {
    if (!(error instanceof ParseTimeout)) throw error
    return unparsed(`parsing took over ${timeoutMs} ms, the parseTimeoutMs setting`)
  }
}

export function unparsed(reason: string): Analysis {
  return { problem: { state: FileState.unparsed, reason } }
}

function symbolRecords(path: string, { decls }: Facts): SymbolRecord[] {
  const depths: number[] = []
  const identities = identitiesOf(decls)
  return decls.flatMap(({ index, name, kind, parent, line, startLine, endLine, flags, signature, doc }) => {
    const identity = identities[index]
    if (!identity) return []
    const depth = (depths[parent] ?? -1) + 1
    depths.push(depth)
    const key = symbolKey(path, identity.qualifiedName, identity.duplicate)
    return [[key, name, identity.container, kind, line, startLine, endLine, depth, flags, signature, doc || null]]
  })
}
