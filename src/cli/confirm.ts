import { isatty } from "node:tty"
import { linesOf } from "../client/lines"
import { writeAside } from "./output"
import { usageError } from "./usage-error"

export const CONSENT_FLAGS = {
  yes: { type: "boolean", alias: "y", description: "Do not ask first" },
  "dry-run": { type: "boolean", description: "Show what would change, and change nothing" },
} as const

/** Throws unless the user agrees. */
export async function confirm(plan: string[]): Promise<void> {
  if (!isatty(0)) throw usageError("there is no terminal to ask on; add --yes, or --dry-run to see the changes")
  writeAside(`${plan.join("\n")}\nGo ahead? [y/N] `)
  const { value = "" } = await linesOf(Bun.stdin.stream()).next()
  if (!/^y(es)?$/i.test(value.trim())) throw usageError("nothing was changed")
}
