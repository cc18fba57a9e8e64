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

const RETRYABLE: readonly ErrorCode[] = ["building", "busy", "unavailable", "outcome_unknown"]

export interface ErrorBody {
  code: ErrorCode
  message: string
  retryable: boolean
}

/** A failure that a user can act on: its message is one line that names the cause and the fix. */
export class CairnError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message)
  }
}

export function errorBody(error: unknown): ErrorBody {
  const code = error instanceof CairnError ? error.code : "internal"
  return { code, message: messageOf(error), retryable: RETRYABLE.includes(code) }
}

/** A failure as the text block of an answer. */
export function errorText(error: ErrorBody, asJson: boolean): string {
  return asJson ? JSON.stringify({ error }) : `${error.code}: ${error.message}`
}

export function fromErrorBody(body: ErrorBody): CairnError {
  return new CairnError(body.code, body.message)
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s*\n\s*/g, " ")
}

/** The `code` of a system or SQLite error, such as ENOENT or SQLITE_FULL. */
export function systemCode(error: unknown): string {
  return String((error as { code?: unknown } | null)?.code ?? "")
}
