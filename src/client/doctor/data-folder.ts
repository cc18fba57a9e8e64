import { existsSync, statfsSync, statSync } from "node:fs"
import { CairnError } from "../../platform/errors"
import { readRecord } from "../../platform/files"
import type { Home } from "../../platform/home"
import { loadSettings, readStoredSettings, SETTING_NAMES } from "../../platform/settings"
import { assertOwnerOnly, readToken } from "../../platform/token"
import { type Finding, note, ok, problem } from "./finding"

const LOW_DISK_BYTES = 200e6

export function checkFolder(home: Home): Finding[] {
  if (!existsSync(home.dir)) return [ok("data folder", `${home.dir} will be created on first use`)]
  return [attempt("data folder", () => assertOwnerOnly(home), `${home.dir} is yours alone`)]
}

export function checkToken(home: Home): Finding[] {
  const findings = existsSync(home.token) ? [attempt("token", () => readToken(home), "only you can read it")] : []
  try {
    readRecord(home.principals, 1)
    return findings
  } catch {
    return [
      ...findings,
      problem("token", `${home.principals} cannot be read`, "remove it, and create its limited tokens again"),
    ]
  }
}

export function checkSettings(home: Home): Finding[] {
  const finding = attempt("settings", () => loadSettings(home), "valid")
  if (finding.verdict !== "ok") return [finding]
  const unknown = Object.keys(readStoredSettings(home)).filter(
    (name) => name !== "version" && !SETTING_NAMES.some((known) => known === name),
  )
  return [
    unknown.length > 0
      ? note(
          "settings",
          `${home.settings} has unknown settings: ${unknown.join(", ")}`,
          "`cairn config` lists the known ones",
        )
      : finding,
  ]
}

export function checkLog(home: Home): Finding[] {
  const open = [home.log, `${home.log}.1`].filter(
    (path) => (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077,
  )
  return open.map((path) => problem("log", `others can read ${path}`, `run \`chmod 600 ${path}\``))
}

export function checkDisk(home: Home): Finding[] {
  if (!existsSync(home.dir)) return []
  const { bavail, bsize } = statfsSync(home.dir)
  const free = `${Math.floor((bavail * bsize) / 1e6)} MB free`
  return [
    bavail * bsize < LOW_DISK_BYTES
      ? problem("disk", `only ${free}`, "free some space; a rebuild needs room for a second index")
      : ok("disk", free),
  ]
}

function attempt(subject: string, check: () => unknown, fine: string): Finding {
  try {
    check()
    return ok(subject, fine)
  } catch (error) {
    if (!(error instanceof CairnError) || !error.fix) throw error
    return problem(subject, error.problem, error.fix)
  }
}
