import { rulesOf } from "../languages/registry"
import { messageOf } from "../platform/errors"
import { hash53 } from "../platform/hash"
import { type Edge, linkFile } from "../resolve/link"
import { ProjectView } from "../resolve/project-view"
import { scopesOf } from "../resolve/scopes"
import type { Connection } from "../store/database"
import {
  Confidence,
  EDGE_NUMBERS,
  EdgeKind,
  FileState,
  fileKey,
  type LinkRecord,
  nameKey,
  symbolKey,
} from "../store/model"
import type { GenerationWriter } from "../store/writer"
import { StoredSource } from "./stored-source"

export interface Linked extends LinkRecord {
  failure?: string
}

/** Resolves an index's files into rows of edges. */
export class Linker {
  readonly source: StoredSource
  readonly view: ProjectView

  constructor(db: Connection) {
    this.source = new StoredSource(db)
    this.view = new ProjectView(this.source, rulesOf)
  }

  link(fileId: number): Linked {
    const body = this.source.body(fileId)
    let failure: string | undefined
    const { result: edges, lookups } = this.view.track(() => {
      try {
        return linkFile(this.view, this.source.pathOf(fileId), body)
      } catch (error) {
        if (!(error instanceof TypeError || error instanceof RangeError)) throw error
        failure = `its calls could not be resolved (${messageOf(error)})` // one file never ends a build
        return []
      }
    })
    return { ...recordOf(edges), lookups, failure }
  }
}

export function writeLinks(writer: GenerationWriter, fileId: number, linked: Linked): void {
  writer.setLinks(fileId, linked)
  if (linked.failure) writer.setState(fileId, FileState.partial, linked.failure)
}

function recordOf(found: Edge[]): Omit<LinkRecord, "lookups"> {
  const edges = new Float64Array(found.length * EDGE_NUMBERS)
  const keys = new Map<Edge["target"], number>()
  const names = found.map((edge, at) => {
    const { kind, line, source, confidence, target } = edge
    const key = kind === "import" ? keyOf(edge) : keys.getOrInsertComputed(target, () => keyOf(edge))
    edges.set([line, source, EdgeKind[kind], Confidence[confidence], key], at * EDGE_NUMBERS)
    return typeof target === "string" ? target : null
  })
  // A name follows from its key, so the numbers say it all.
  return { edges, names, edgesHash: hash53(new Uint8Array(edges.buffer)) }
}

function keyOf({ kind, confidence, target }: Edge): number {
  if (typeof target === "string")
    return kind === "import" && confidence === "certain" ? fileKey(target) : nameKey(target)
  const { qualifiedName, duplicate } = scopesOf(target.file).identity(target.index)
  return symbolKey(target.file.path, qualifiedName, duplicate)
}
