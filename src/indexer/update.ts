import { isManifest } from "../languages/registry"
import { headCommit } from "../platform/git"
import { hash32 } from "../platform/hash"
import { changedKeys, type FileVersion } from "../resolve/changes"
import { LookupKey } from "../resolve/lookup-keys"
import type { Connection } from "../store/database"
import { dependentsOf } from "../store/dependents"
import { type FileRecord, FileState } from "../store/model"
import { GenerationWriter } from "../store/writer"
import type { Analysis } from "./analyze"
import { type Change, findChanges } from "./find-changes"
import { Linker, writeLinks } from "./linker"
import { parseFiles, type Workshop, writeAnalysis } from "./pipeline"
import { isParsable } from "./read-file"
import { providerKeys, spacesOf } from "./stored-source"

export interface UpdateCounts {
  /** Files that were added, changed or removed. */
  changed: number
  /** Files whose references were resolved, the changed ones included. */
  resolved: number
  /** How long it took to find the changes. */
  scanMs: number
}

/** Applies changes to an open index, one transaction each. After a failure its caches are wrong: make a new one. */
export class Updater {
  private linker: Linker | undefined

  constructor(
    private readonly workshop: Workshop,
    readonly db: Connection,
  ) {}

  /** Brings these paths, and all under them, up to date. "" is the whole project. */
  async update(paths: string[], onSuspects: (paths: string[]) => void = () => {}): Promise<UpdateCounts> {
    const { changes, restamped, scanMs } = await findChanges(this.workshop, this.db, paths, onSuspects)
    if (changes.length + restamped.length === 0) return { changed: 0, resolved: 0, scanMs }
    const packed = new Map(
      changes.flatMap(({ after }) => (after ? [[after.file, after.chunks.map((chunk) => chunk.compressed)]] : [])),
    )
    const analyses = new Map<FileRecord, Analysis>()
    await parseFiles(
      this.workshop,
      [...packed.keys()].filter(isParsable),
      (file) => packed.get(file)!,
      (file, analysis) => analyses.set(file, analysis),
    )
    return this.db
      .transaction(() => {
        const writer = new GenerationWriter(this.db)
        for (const file of restamped) writer.restamp(file.id, file)
        return {
          changed: changes.length,
          resolved: changes.length > 0 ? this.apply(writer, changes, analyses) : 0,
          scanMs,
        }
      })
      .immediate()
  }

  private apply(writer: GenerationWriter, changes: Change[], analyses: Map<FileRecord, Analysis>): number {
    this.linker ??= new Linker(this.db)
    const { linker } = this
    const keys = new Set<string>()
    const toResolve = new Set<number>()
    for (const change of changes) {
      const analysis = change.after && analyses.get(change.after.file)
      const { id, changed } = this.replace(writer, change, analysis)
      for (const key of changed) keys.add(key)
      if (isManifest(change.path)) keys.add(LookupKey.manifest(change.path))
      if (analysis?.graph) toResolve.add(id!)
    }
    linker.view.forget(
      changes.map(({ path }) => path),
      keys,
    )
    for (const id of dependentsOf(
      this.db,
      [...keys].map((key) => hash32(key)),
    ))
      toResolve.add(id)
    for (const id of toResolve) writeLinks(writer, id, linker.link(id))
    writer.finish(headCommit(this.workshop.project.root))
    return toResolve.size
  }

  /** Swaps one file's version, and returns the lookup keys whose answers that changes. */
  private replace(
    writer: GenerationWriter,
    { path, before, after }: Change,
    analysis: Analysis | undefined,
  ): { id?: number; changed: string[] } {
    const { source } = this.linker!
    const version = (): FileVersion | undefined => (source.exists(path) ? { surface: source.surface(path) } : undefined)
    const old = version()
    if (before) {
      writer.endFile(before.id, old?.surface ? providerKeys(old.surface) : [])
      source.remove(path)
    }
    const id = after && writer.addFile(after.file, after.chunks)
    if (id && after.file.state !== FileState.skipped) source.add(path, id)
    if (id && analysis) writeAnalysis(writer, id, analysis)
    const current = version()
    const [had, has] = [old, current].map((file) => (file?.surface ? spacesOf(file.surface) : new Set<string>()))
    const emptiedOrNew = [...had!.symmetricDifference(has!)].filter((space) => !source.hasSpace(space, id))
    return {
      id,
      changed: old || current ? [...changedKeys(path, old, current), ...emptiedOrNew.map(LookupKey.space)] : [],
    }
  }
}
