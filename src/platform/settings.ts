import { normalizeEncoding } from "@exodus/bytes/encoding.js"
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser"
import * as v from "valibot"
import { type AddedLanguage, readAddedLanguages } from "./added-languages"
import { CairnError } from "./errors"
import { readText } from "./files"
import type { Home } from "./home"

const MINUTE = 60_000
const MIB = 1024 * 1024
export const SETTINGS_VERSION = 1

const count = (fallback: number, description: string) =>
  v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.description(description)), fallback)
/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1
const duration = (fallback: number, description: string) =>
  v.optional(v.pipe(count(fallback, description).wrapped, v.toMaxValue(LONGEST_TIMER_MS)), fallback)
const flag = (description: string) => v.optional(v.pipe(v.boolean(), v.description(description)), false)

const encodingName = v.pipe(
  v.string(),
  v.check(
    (label) => !["replacement", null].includes(normalizeEncoding(label)),
    "the name of an encoding, such as shift_jis, gbk or windows-1251",
  ),
)
const encodings = v.lazy((given) => (typeof given === "object" ? v.record(v.string(), encodingName) : encodingName))

const storeUrl = v.pipe(
  v.string(),
  v.check(
    (url) => /^(s3:\/\/[\w.-]+(\/[^?#]*)?|file:\/\/\/.+|)$/.test(url),
    "s3://BUCKET/PREFIX or file:///FOLDER, without credentials",
  ),
)

export const settingsSchema = v.object({
  watch: v.optional(
    v.pipe(v.picklist(["auto", "sweep"]), v.description("`sweep` compares `stat` data even where inotify works")),
    "auto",
  ),
  followLinks: flag("Index what symbolic links lead to outside the project"),
  extensions: v.optional(
    v.pipe(v.record(v.string(), v.string()), v.description('Extra extensions, such as `{".inc": "php"}`')),
    {},
  ),
  encoding: v.optional(
    v.pipe(encodings, v.description('Of files without a BOM: a name, or names by glob, as in `{"old/**": "gbk"}`')),
    "utf-8",
  ),
  shareUrl: v.optional(
    v.pipe(storeUrl, v.description("The team's store: `s3://BUCKET/PREFIX` or `file:///FOLDER`")),
    "",
  ),
  shareTimeoutMs: duration(10_000, "Time for one request to that store, which moves at most 4 MiB"),
  maxFileBytes: count(64 * MIB, "Larger files are skipped"),
  maxParseBytes: count(2 * MIB, "Larger files are searchable, but not parsed"),
  maxFiles: count(1_000_000, "A project with more files is refused"),
  parseTimeoutMs: duration(10_000, "Time for parsing one file"),
  textFirstBytes: count(32 * MIB, "A first build of more text than this publishes the text before the graph"),
  buildWaitMs: duration(20_000, "How long a question waits for a first build before it answers `building`"),
  freshWaitMs: duration(2000, "How long a question waits for pending edits before it lists them as stale"),
  sweepBudgetMs: duration(
    250,
    "Where three sweeps in a row take longer, sweeps are throttled and answers give their age",
  ),
  queryTimeoutMs: duration(15_000, "Deadline of one query"),
  queueTimeoutMs: duration(30_000, "A query that waits this long behind slow ones is refused as `busy`"),
  stallTimeoutMs: duration(10 * MINUTE, "An index worker that reports no progress for this long is stopped"),
  snapshotTtlMs: duration(10 * MINUTE, "How long a superseded snapshot can still be pinned"),
  daemonIdleMs: duration(30 * MINUTE, "A daemon that a client started exits after this long unused"),
  watchIdleMs: duration(30 * MINUTE, "A project is no longer watched after this long unused"),
  workerIdleMs: duration(MINUTE, "Index workers and read threads end after this long unused"),
  readCacheBytes: count(160 * MIB, "Memory for unpacked text and uses, which the daemon keeps while it is being asked"),
  maxBodyBytes: count(4 * MIB, "Largest request body"),
  maxConcurrentCalls: count(256, "Calls in hand, of which one client may have half; further ones are `busy`"),
  maxLogBytes: count(MIB, "The log is rotated at this size"),
  privateImage: flag("Start workers from a private link to the binary, as is done where there is no `/proc`"),
})

export type SettingName = keyof typeof settingsSchema.entries
/** Added languages have a file and commands of their own, but travel with the settings. */
export type Settings = v.InferOutput<typeof settingsSchema> & { languages?: AddedLanguage[] }
export const SETTING_NAMES = Object.keys(settingsSchema.entries) as SettingName[]

/** Defaults, then `config.json`, then the environment. */
export function loadSettings(home: Home): Settings {
  const stored = readStoredSettings(home)
  checkSettings(stored, (name) => `${name} in ${home.settings}`)
  const overrides = SETTING_NAMES.flatMap((name) => {
    const text = process.env[environmentName(name)]
    return text ? [[name, parseSettingValue(name, text)]] : []
  })
  return {
    ...checkSettings({ ...stored, ...Object.fromEntries(overrides) }, environmentName),
    languages: readAddedLanguages(home),
  }
}

export function readStoredSettings(home: Home): Record<string, unknown> {
  const text = readText(home.settings) ?? ""
  const errors: ParseError[] = []
  const stored: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}
  const [error] = errors
  if (error || typeof stored !== "object" || Array.isArray(stored)) {
    const line = text.slice(0, error?.offset ?? 0).split("\n").length
    const cause = error ? printParseErrorCode(error.error) : "not an object"
    throw new CairnError("invalid_argument", `${home.settings}:${line} is not valid JSON (${cause})`, {
      fix: "fix or remove it",
    })
  }
  if (Number((stored as { version?: unknown }).version) > SETTINGS_VERSION) {
    throw new CairnError("conflict", `${home.settings} was written by a newer cairn`, { fix: "update this one" })
  }
  return stored as Record<string, unknown>
}

export function checkSettings(values: Record<string, unknown>, describe: (name: string) => string): Settings {
  const result = v.safeParse(settingsSchema, values)
  if (result.success) return result.output
  const [issue] = result.issues
  const name = describe(String(issue.path?.[0]?.key))
  const fix = `it must be ${issue.expected ?? issue.message}`
  const received = issue.received.replace(/\/\/.*@/, "//…@") // a URL may hold a password
  throw new CairnError("invalid_argument", `${name} is ${received}`, { fix })
}

/** A value as it is typed in a variable or on the command line. */
export function parseSettingValue(name: SettingName, text: string): unknown {
  if (typeof settingsSchema.entries[name].default === "boolean" && /^[01]$/.test(text)) return text === "1"
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

export function environmentName(setting: string): string {
  return `CAIRN_${setting.replace(/[A-Z]/g, "_$&").toUpperCase()}`
}

export function describeSetting(name: SettingName): string {
  return v.getDescription(settingsSchema.entries[name].wrapped) ?? ""
}
