// Where the user works, as far as a call itself tells. A server's own folder is a poor guide: VS Code starts it at
// home, and Claude Code moves into a worktree without restarting it. Codex names its folder in each call. Under the
// stateless revision, a host that has roots is asked for them in a result, and repeats the call with its answer.

import { CAPABILITIES_KEY } from "./stateless"
import type { Message } from "./wire"

/** Codex sends its folder under this key to a server that declares it as an experimental capability. */
export const CODEX_STATE = "codex/sandbox-state-meta"

export const ROOTS_QUESTION = {
  resultType: "input_required",
  inputRequests: { roots: { method: "roots/list", params: {} } },
  // It comes back with the repeat, even if the host has no answer.
  requestState: "roots",
}

export function folderInCall({ params }: Message): string | undefined {
  return folderAt(params?._meta?.[CODEX_STATE]?.sandboxCwd) ?? firstRoot(params?.inputResponses?.roots)
}

/** Whether a stateless call should be answered with `ROOTS_QUESTION`. */
export function lacksRoots(call: Message): boolean {
  const { _meta, requestState, inputResponses } = call.params ?? {}
  const wasAsked = requestState !== undefined || inputResponses !== undefined
  return Boolean(_meta?.[CAPABILITIES_KEY]?.roots) && !wasAsked && needsFolder(call)
}

export function needsFolder(call: Message): boolean {
  const project: unknown = call.params?.arguments?.project
  const isAbsolute = typeof project === "string" && project.startsWith("/")
  return !isAbsolute && folderInCall(call) === undefined
}

/** Of a result of `roots/list`. Hosts put the folder of the session first, and folders that were added after it. */
export function firstRoot(result: unknown): string | undefined {
  const { roots } = (result ?? {}) as { roots?: unknown }
  return Array.isArray(roots) ? roots.map((root) => folderAt(root?.uri)).find(Boolean) : undefined
}

function folderAt(uri: unknown): string | undefined {
  if (typeof uri !== "string") return undefined
  if (uri.startsWith("/")) return uri
  const path = uri.match(/^file:\/\/(?:localhost)?(\/.*)/s)?.[1]
  try {
    return path && decodeURIComponent(path)
  } catch {
    return path // its host did not encode it, and the folder's name has a %
  }
}
