// Takes edits into a published index. Each changed file gets a new version, and the files that had looked up a name
// whose answer changed are resolved again. Renaming `total` touches its file and its callers; editing its body touches
// one file.

import { routeTableOf } from "../frameworks/http/table"
import { isManifest } from "../languages/registry"
import { headCommit } from "../platform/git"
import { hash32 } from "../platform/hash"
import { changedKeys, type FileVersion } from "../resolve/changes"
import { LookupKey } from "../resolve/lookup-keys"
import type { Connection } from "../store/database"
import { dependentsOf } from "../store/dependents"
import { FileState } from "../store/model"
import { GenerationWriter } from "../store/writer"
import type { Analysis } from "./analyze"
import { type Change, findChanges } from "./find-changes"
import { Linker, writeLinks } from "./linker"
import { type IndexContext, parseFiles, writeAnalysis } from "./pipeline"
import { isParsable } from "./read-file"
import { providerKeys, type StoredSource, spacesOf } from "./stored-source"

export interface UpdateCounts {
  /** Files that were added, changed or removed. */
  changed: number
  parsed: number
  /** Files whose references were resolved, the changed ones included. */
  resolved: number
  /** How long it took to find the changes. */
  scanMs: number
}

/** Applies changes to an open index, one transaction each. After a failure its caches are wrong: make a new one. */
export class Updater {
  private linker: Linker | undefined

  constructor(
    private readonly context: IndexContext,
    readonly db: Connection,
  ) {}

  /** Brings these paths, and all under them, up to date. "" is the whole project. */
  async update(paths: string[], onSuspects: (paths: string[]) => void = () => {}): Promise<UpdateCounts> {
    const { changes, restamped, scanMs } = await findChanges(this.context, this.db, paths, onSuspects)
    if (changes.length + restamped.length === 0) return { changed: 0, parsed: 0, resolved: 0, scanMs }
    const analyses = await this.analyze(changes)
    const write = this.db.transaction(() => {
      const writer = new GenerationWriter(this.db)
      for (const file of restamped) writer.restamp(file.id, file)
      return changes.length > 0 ? this.apply(writer, changes, analyses) : 0
    })
    return { changed: changes.length, parsed: analyses.size, resolved: write.immediate(), scanMs }
  }

  /** By path. */
  private async analyze(changes: Change[]): Promise<Map<string, Analysis>> {
    const files = changes.flatMap(({ after }) =>
      after && isParsable(after.file) ? { ...after.file, chunks: after.chunks } : [],
    )
    const analyses = new Map<string, Analysis>()
    await parseFiles(
      this.context,
      files,
      ({ chunks }) => chunks.map(({ compressed }) => compressed),
      ({ path }, analysis) => analyses.set(path, analysis),
    )
    return analyses
  }

  private apply(writer: GenerationWriter, changes: Change[], analyses: Map<string, Analysis>): number {
    this.linker ??= new Linker(this.db)
    const { linker } = this
    const routesBefore = routeTableOf(linker.view).digest
    const keys = new Set<string>()
    const toResolve = new Set<number>()
    for (const change of changes) {
      const analysis = change.after && analyses.get(change.path)
      const { id, changed } = replaceFile(writer, linker.source, change, analysis)
      for (const key of changed) keys.add(key)
      if (isManifest(change.path)) keys.add(LookupKey.manifest(change.path)).add(LookupKey.modules)
      if (id && analysis?.graph) toResolve.add(id)
    }
    const paths = changes.map(({ path }) => path)
    linker.view.forget(paths, keys)
    // Every route and request depends on all routing files together, and so only on what those come to.
    if (routeTableOf(linker.view).digest !== routesBefore) keys.add(LookupKey.routes)
    const hashes = [...keys].map((key) => hash32(key))
    for (const id of dependentsOf(this.db, hashes)) toResolve.add(id)
    for (const id of toResolve) writeLinks(writer, id, linker.link(id), this.context.log)
    writer.finish(headCommit(this.context.project.root))
    return toResolve.size
  }
}

/** Swaps one file's version, and returns the lookup keys whose answers that changes. */
function replaceFile(
  writer: GenerationWriter,
  source: StoredSource,
  { path, before, after }: Change,
  analysis: Analysis | undefined,
): { id?: number; changed: string[] } {
  const version = (): FileVersion | undefined => (source.exists(path) ? { surface: source.surface(path) } : undefined)
  const old = version()
  if (before) {
    writer.endFile(before.id, old?.surface ? providerKeys(old.surface) : [])
    source.remove(path)
  }
  const id = after && writer.addFile(after.file, after.chunks)
  if (id && after.file.state !== FileState.skipped) source.add(path, id)
  if (id && analysis) writeAnalysis(writer, { ...after.file, id }, analysis)
  const current = version()
  if (!old && !current) return { id, changed: [] }
  const enteredOrLeft = [...spacesIn(old).symmetricDifference(spacesIn(current))]
  const emptiedOrNew = enteredOrLeft.filter((space) => !source.hasSpace(space, id))
  return { id, changed: [...changedKeys(path, old, current), ...emptiedOrNew.map(LookupKey.space)] }
}

function spacesIn(file: FileVersion | undefined): Set<string> {
  return file?.surface ? spacesOf(file.surface) : new Set()
}
