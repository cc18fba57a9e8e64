// A manifest says where imports lead. One that does not parse takes edges away from files that are themselves sound,
// so it is listed among the files that are not fully indexed.
import { isManifest, LANGUAGES } from "../languages/registry"
import { messageOf } from "../platform/errors"
import { baseName } from "../platform/paths"

const MAX_CAUSE_LENGTH = 100

export function manifestProblem(path: string, text: string): string | undefined {
  if (!isManifest(path)) return undefined
  const readers = LANGUAGES.filter(({ manifests }) => manifests?.test(path))
  try {
    for (const check of new Set(readers.map(({ checkManifest }) => checkManifest))) check?.(text, baseName(path))
    return undefined
  } catch (error) {
    const cause = messageOf(error).slice(0, MAX_CAUSE_LENGTH).toWellFormed()
    return `a manifest that does not parse (${cause}), so edges through its imports may be missing`
  }
}
