import { onOneLine } from "./escape"

export type ErrorCode =
  | "invalid_argument"
  | "not_found"
  | "building"
  | "snapshot_expired"
  | "read_only"
  | "index_corrupt"
  | "forbidden"
  | "unauthorized"
  | "conflict"
  | "timeout"
  | "cancelled"
  | "busy"
  | "unavailable"
  | "outcome_unknown"
  | "build_failed"
  | "internal"

const MAX_MESSAGE_LENGTH = 4000
const RETRYABLE: readonly ErrorCode[] = ["building", "busy", "unavailable", "outcome_unknown"]

export interface ErrorBody {
  code: ErrorCode
  message: string
  retryable: boolean
}

/** A failure that a user can act on: its message is one line that names the cause and the fix. */
export class CairnError extends Error {
  /** Set where the fix is given apart from the problem, as `doctor` shows them. */
  readonly fix: string | undefined

  constructor(
    readonly code: ErrorCode,
    readonly problem: string,
    { fix, cause }: { fix?: string; cause?: unknown } = {},
  ) {
    super(fix ? `${problem}; ${fix}` : problem, { cause })
    this.fix = fix
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is CairnError {
  return error instanceof CairnError && codes.includes(error.code)
}

export function errorBody(error: unknown): ErrorBody {
  const code = error instanceof CairnError ? error.code : "internal"
  return { code, message: messageOf(error), retryable: RETRYABLE.includes(code) }
}

/** A failure as the text block of an answer. */
export function errorText(error: ErrorBody, asJson: boolean): string {
  return asJson ? JSON.stringify({ error }) : `${error.code}: ${onOneLine(error.message)}`
}

export function fromErrorBody(body: ErrorBody): CairnError {
  return new CairnError(body.code, body.message)
}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  // It may repeat a huge argument. The cause is at its start, and the fix at its end.
  const half = MAX_MESSAGE_LENGTH / 2
  const short = message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, half)} … ${message.slice(-half)}` : message
  return short.toWellFormed().replace(/\s*\n\s*/g, " ")
}

/** The `code` of a system or SQLite error, such as ENOENT or SQLITE_FULL, also where it caused one of ours. */
export function systemCode(error: unknown): string {
  if (error instanceof CairnError) return systemCode(error.cause)
  return String((error as { code?: unknown } | null)?.code ?? "")
}

export function isMissing(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(systemCode(error))
}

export function isDiskFull(error: unknown): boolean {
  return /^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|ENOSPC|EDQUOT)$/.test(systemCode(error))
}
