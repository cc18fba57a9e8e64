import { CairnError } from "../platform/errors"
import { hash53 } from "../platform/hash"

/** A write that has happened, kept so that a retry with its `idempotency_key` gets the same answer. */
export interface Replay<Result> {
  key: string
  /** A hash of what was asked. */
  request: number
  result: Result
}

const MAX_REPLAYS = 1000

export function findReplay<Result>(
  replays: Replay<Result>[],
  key: string | undefined,
  request: unknown[],
): Result | undefined {
  const replay = replays.find((candidate) => candidate.key === key)
  if (replay && replay.request !== hashOf(request)) {
    throw new CairnError("conflict", `idempotency_key ${key} was used for another request; pass a new key`)
  }
  return replay?.result
}

export function withReplay<Result>(
  replays: Replay<Result>[],
  key: string | undefined,
  request: unknown[],
  result: Result,
): Replay<Result>[] {
  return key === undefined ? replays : [...replays, { key, request: hashOf(request), result }].slice(-MAX_REPLAYS)
}

function hashOf(request: unknown[]): number {
  return hash53(JSON.stringify(request))
}
