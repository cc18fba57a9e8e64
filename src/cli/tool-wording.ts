import type { Argument } from "../tools/arguments"

/** Tool definitions leave these undescribed, since every word there costs an agent tokens. */
export const SHARED_ARGUMENTS: Record<string, string> = {
  project: "A path inside the project, or its name; default the current folder's",
  repo_path: "Another name for the project",
  format: "The form of the answer",
  snapshot: "Answer from the snapshot of an earlier answer",
  budget: "Most characters in a text answer",
  limit: "Most rows to list",
  offset: "Rows to skip",
  path: "File, folder or glob",
  tests: "Whether tests count",
  output: "List each line, list each file, or only count",
  ignore_case: "Match upper and lower case alike",
  relation: "Which edges to follow",
  action: "What to do",
  title: "The record's title",
  status: "The record's status",
  passive: "Only look: start no build and no watcher",
  idempotency_key: "A repeat with the same key has no second effect",
}

export function describeArgument({ name, description }: Argument): string | undefined {
  return description ?? SHARED_ARGUMENTS[name]
}
