import type { Progress } from "../indexer/pipeline"

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`
}

/** The first few items, and how many more there are. */
export function some(items: string[], most = 8): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "")
}

export interface Place {
  project?: string
  file: string
  line: number
}

/** A file, after its project's name in an answer across projects. */
export function inProject({ project, file }: Omit<Place, "line">): string {
  return project ? `[${project}] ${file}` : file
}

export function place(where: Place): string {
  return `${inProject(where)}:${where.line}`
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`
}

export function describeProgress({ phase, done, total }: Progress): string {
  if (phase === "downloading" || phase === "uploading") return `${phase} ${megabytes(done)} of ${megabytes(total)}`
  return total > 0 ? `${phase} ${done}/${total} files` : phase
}

export function lines(...parts: (string | string[] | false | undefined)[]): string {
  return parts
    .flat()
    .filter((part) => typeof part === "string")
    .join("\n")
}
