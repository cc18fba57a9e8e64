import { appendFileSync, renameSync, statSync } from "node:fs"
import { messageOf } from "./errors"
import { onOneLine } from "./escape"

export type Log = (message: string) => void

/** An owner-only log that keeps one older file. Callers pass events: never arguments, tokens or source text. */
export function openLog(path: string, maxBytes: number): Log {
  return (message) => {
    const line = `${new Date().toISOString()} ${onOneLine(message)}\n`
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > maxBytes) renameSync(path, `${path}.1`)
      appendFileSync(path, line, { mode: 0o600 })
    } catch (error) {
      console.error(`cannot write ${path} (${messageOf(error)}): ${message}`) // a full disk must not stop answers
    }
  }
}
