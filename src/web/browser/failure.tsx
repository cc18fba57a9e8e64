import type { ComponentChildren } from "preact"
import { ApiError, hasCode } from "./api"

/** A tool's message is "the problem; what an agent should call next". People get this in place of the second half. */
const ADVICE = new Map([
  ["no_daemon", "Run `cairn ui` in a terminal to start it again."],
  ["unauthorized", "Run `cairn ui` in a terminal: it opens this dashboard, signed in for twelve hours."],
  ["not_found", "It may have been renamed, moved or deleted."],
  ["invalid_argument", ""],
  ["forbidden", "Only what is inside the project can be shown."],
  ["building", "The Overview shows its progress."],
  ["index_corrupt", "Reindex it from the Overview."],
  ["read_only", "Run `cairn daemon stop`, then `cairn ui`, for a daemon that can write."],
  ["snapshot_expired", "The files have changed since this page was opened."],
  ["busy", "The daemon is busy with other questions."],
  ["timeout", "A narrower question may be quicker."],
])
const LAST_RESORT = "If it happens again, `cairn doctor` says why."

export function Failure({ error, retry, waysOn }: { error: Error; retry?(): void; waysOn?: ComponentChildren }) {
  const [problem] = error.message.split("; ")
  const advice = error instanceof ApiError ? ADVICE.get(error.code) : undefined
  return (
    <Problem text={`${problem}. ${advice ?? LAST_RESORT}`}>
      {hasCode(error, "not_found", "forbidden") && waysOn}
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </Problem>
  )
}

/** What stands between backticks in `text` is a command. */
export function Problem({ text, detail, children }: { text: string; detail?: string; children?: ComponentChildren }) {
  return (
    <p class="notice failure" role="alert">
      <span>{text.split("`").map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part))}</span>
      {detail && <span class="muted path">{detail.replace(/; ask again$/, "")}</span>}
      {children}
    </p>
  )
}
