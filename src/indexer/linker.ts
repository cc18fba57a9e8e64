import type { Database } from "bun:sqlite"
import { messageOf } from "../platform/errors"
import { hash53 } from "../platform/hash"
import { type Edge, linkFile } from "../resolve/link"
import { ProjectView } from "../resolve/project-view"
import { scopesOf } from "../resolve/scopes"
import {
  Confidence,
  EdgeKind,
  type EdgeRecord,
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

  constructor(db: Database) {
    this.source = new StoredSource(db)
    this.view = new ProjectView(this.source)
  }

  link(fileId: number): Linked {
    const body = this.source.body(fileId)
    let failure: string | undefined
    const { result: edges, lookups } = this.view.track(() => {
      try {
        return linkFile(this.view, this.source.pathOf(fileId), body).map(edgeRecord)
      } catch (error) {
        if (!(error instanceof TypeError || error instanceof RangeError)) throw error
        failure = `its calls could not be resolved (${messageOf(error)})` // one file never ends a build
        return []
      }
    })
    return { edges, edgesHash: hash53(JSON.stringify(edges)), lookups, failure }
  }
}

export function writeLinks(writer: GenerationWriter, fileId: number, linked: Linked): void {
  writer.setLinks(fileId, linked)
  if (linked.failure) writer.setState(fileId, FileState.partial, linked.failure)
}

function edgeRecord({ kind, line, source, confidence, target }: Edge): EdgeRecord {
  if (typeof target === "string") {
    const isFile = kind === "import" && confidence === "certain"
    return [line, source, EdgeKind[kind], Confidence[confidence], isFile ? fileKey(target) : nameKey(target), target]
  }
  const { qualifiedName, duplicate } = scopesOf(target.file).identity(target.index)
  return [
    line,
    source,
    EdgeKind[kind],
    Confidence[confidence],
    symbolKey(target.file.path, qualifiedName, duplicate),
    null,
  ]
}
