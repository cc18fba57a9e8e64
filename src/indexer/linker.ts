import { rulesOf } from "../languages/registry"
import { messageOf } from "../platform/errors"
import { linkFile } from "../resolve/link"
import { ProjectView } from "../resolve/project-view"
import type { Connection } from "../store/database"
import { FileState, type LinkRecord } from "../store/model"
import type { GenerationWriter } from "../store/writer"
import { edgesOf, recordOf } from "./edge-records"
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
        return edgesOf(linkFile(this.view, this.source.pathOf(fileId), body))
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
