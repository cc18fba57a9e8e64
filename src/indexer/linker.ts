import { linkWithFrameworks } from "../frameworks/link"
import { rulesOf } from "../languages/registry"
import { messageOf } from "../platform/errors"
import type { Log } from "../platform/log"
import { ProjectView } from "../resolve/project-view"
import type { Connection } from "../store/database"
import { FileState, type LinkRecord } from "../store/model"
import type { GenerationWriter } from "../store/writer"
import { recordOf } from "./edge-records"
import { StoredSource } from "./stored-source"

export interface Linked extends LinkRecord {
  failure?: Failure
}

interface Failure {
  reason: string
  /** For the log, where the fault is cairn's own. */
  bug?: string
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
    const path = this.source.pathOf(fileId)
    let failure: Failure | undefined
    const { result: links, lookups } = this.view.track(() => {
      try {
        return linkWithFrameworks(this.view, path, body)
      } catch (error) {
        failure = failureOf(error, path) // one file never ends a build
        return { uses: [], heritage: [], imports: [], routes: [], wires: [] }
      }
    })
    return { ...recordOf(links), lookups, failure }
  }
}

/** A file can be too deep for the stack, but a TypeError is never its fault. Anything else, such as a full disk, is thrown on. */
function failureOf(error: unknown, path: string): Failure {
  if (error instanceof RangeError) return { reason: `its names could not be resolved (${messageOf(error)})` }
  if (!(error instanceof TypeError)) throw error
  return {
    reason: "a bug in cairn kept its names from being resolved; please report it with the daemon's log",
    bug: `bug: resolving ${JSON.stringify(path)}: ${error.stack}`,
  }
}

export function writeLinks(writer: GenerationWriter, fileId: number, linked: Linked, log: Log): void {
  const { failure } = linked
  writer.setLinks(fileId, linked)
  if (failure) writer.setState(fileId, FileState.partial, failure.reason)
  if (failure?.bug) log(failure.bug)
}
