import { writeSync } from "node:fs"
import { isatty } from "node:tty"
import { systemCode } from "../platform/errors"
import { withoutControls } from "../platform/escape"

const STDOUT = 1
const STDERR = 2
const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 }

/** Stands for the start of one of our own escape sequences until it is written. No repository can guess it. */
const OWN_ESCAPE = crypto.randomUUID()

/** Writes a line of results. It returns once all of it is written, so exiting never cuts it short. */
export function print(text: string): void {
  writeResults(`${harmless(text)}\n`)
}

export function printJson(data: unknown): void {
  print(JSON.stringify(data))
}

/** For a program that needs every character as it is. A terminal is no such program. */
export function printExactly(text: string): void {
  writeResults(isatty(STDOUT) ? harmless(text.replaceAll("\0", "\n")) : text)
}

function writeResults(text: string): void {
  if (!writeAll(STDOUT, text)) process.exit(0) // the reader has seen enough
}

/** Writes a line that is not a result. */
export function warn(text: string): void {
  writeAside(`${text}\n`)
}

export function writeAside(text: string): void {
  writeAll(STDERR, harmless(text))
}

export function clearAsideLine(): void {
  writeAll(STDERR, "\r\x1b[K")
}

export function isTerminal(stream: "stdout" | "stderr"): boolean {
  return process.env.TERM !== "dumb" && isatty(stream === "stdout" ? STDOUT : STDERR)
}

/** Styles text for stdout, if that is a terminal that wants colour. */
export function paint(style: keyof typeof STYLES, text: string): string {
  if (process.env.NO_COLOR || !isTerminal("stdout")) return text
  return `${OWN_ESCAPE}${STYLES[style]}m${text}${OWN_ESCAPE}0m`
}

/** Also where the output is a pipe, since `| head` leads to a terminal. */
function harmless(text: string): string {
  return withoutControls(text).replaceAll(OWN_ESCAPE, "\x1b[")
}

/** False if the other end is closed. */
function writeAll(descriptor: number, text: string): boolean {
  const bytes = Buffer.from(text)
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written)
    } catch (error) {
      if (["EPIPE", "ECONNRESET"].includes(systemCode(error))) return false
      if (systemCode(error) !== "EAGAIN") throw error
      Bun.sleepSync(1) // a full pipe that its owner made non-blocking
    }
  }
  return true
}

export function printEither(asJson: boolean | undefined, data: object, text: string): void {
  if (asJson) printJson(data)
  else print(text)
}
