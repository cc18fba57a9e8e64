import { copyFileSync, existsSync, linkSync, mkdirSync, renameSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { isNewer } from "../platform/build-info"
import { CairnError, errorBody, systemCode } from "../platform/errors"
import { syncPath } from "../platform/files"
import { inFolderLock } from "./folder-lock"
import { BINARY, installation, PREVIOUS } from "./installation"
import { attempt, runProgram } from "./programs"
import { unpackProgram } from "./release/archive"
import { Releases } from "./release/download"
import { restartService, serviceStatus } from "./service"

/** Equal versions mean that there was nothing to do. */
export interface Update {
  from: string
  to: string
}

const FOLDER = dirname(BINARY)
// Beside the binary, since a rename is atomic only within one file system.
const STAGE = join(FOLDER, ".cairn-update")
const CANDIDATE = join(STAGE, "cairn")
const OTHER_UPDATE_WAIT_MS = 600_000

/** Installs a version; by default the latest, if that is newer. */
export function updateTo(wanted: string | undefined): Promise<Update> {
  const releases = new Releases()
  return replaceBinary(async (from) => {
    const version = wanted ?? (await releases.latestVersion())
    if (wanted ? version === from : !isNewer(version, from)) return undefined
    const archive = join(STAGE, "archive.tar.gz")
    await releases.download(version, archive)
    await unpackProgram(archive, "cairn", CANDIDATE)
    const found = await versionOf(CANDIDATE)
    if (found !== version) throw new CairnError("unavailable", `release ${version} holds version ${found}`)
    return version
  })
}

/** Swaps the binary with the one before it, so a second rollback undoes the first. */
export function rollBack(): Promise<Update> {
  return replaceBinary(() => {
    if (!existsSync(PREVIOUS)) throw new CairnError("not_found", "no earlier version is kept; pick one with --version")
    duplicate(PREVIOUS, CANDIDATE)
    return versionOf(CANDIDATE)
  })
}

/** `prepare` puts a tried binary at CANDIDATE and returns its version. Until the last rename, BINARY is untouched. */
async function replaceBinary(prepare: (from: string) => Promise<string | undefined>): Promise<Update> {
  const work = async (): Promise<Update> => {
    const from = await versionOf(BINARY) // not our own: another update may have come first
    const to = await staged(async () => {
      const version = await prepare(from)
      if (version) swapIn()
      return version
    })
    if (to) await handOver(to)
    return { from, to: to ?? from }
  }
  try {
    return await inFolderLock(FOLDER, work, OTHER_UPDATE_WAIT_MS)
  } catch (error) {
    if (!/^(EACCES|EPERM|EROFS|ENOSPC)$/.test(systemCode(error))) throw error
    throw new CairnError("unavailable", `${FOLDER} is full or not writable (${systemCode(error)}); nothing was changed`)
  }
}

async function staged<T>(work: () => Promise<T>): Promise<T> {
  rmSync(STAGE, { recursive: true, force: true }) // what a killed update left
  mkdirSync(STAGE)
  try {
    return await work()
  } catch (error) {
    throw error instanceof CairnError ? new CairnError(error.code, `${error.message}; nothing was changed`) : error
  } finally {
    rmSync(STAGE, { recursive: true, force: true })
  }
}

function swapIn(): void {
  const outgoing = join(STAGE, "outgoing")
  duplicate(BINARY, outgoing)
  syncPath(CANDIDATE)
  renameSync(CANDIDATE, BINARY)
  renameSync(outgoing, PREVIOUS)
  syncPath(FOLDER)
}

function duplicate(source: string, copy: string): void {
  try {
    linkSync(source, copy)
  } catch {
    copyFileSync(source, copy) // a file system without hard links
  }
}

async function versionOf(binary: string): Promise<string> {
  const { ok, output } = await attempt([binary, "--version"])
  const version = ok && output.match(/^cairn (\S+)$/)?.[1]
  if (!version) throw new CairnError("unavailable", `${binary} does not run here (${output})`)
  return version
}

async function handOver(version: string): Promise<void> {
  try {
    if ((await serviceStatus()).running) await restartService()
    else await runProgram([...installation().command, "daemon", "restart", "--if-running"])
  } catch (error) {
    const { code, message } = errorBody(error)
    const fix = "run `cairn daemon restart`, or `cairn self-update --rollback`"
    throw new CairnError(code, `cairn ${version} is installed, but its daemon did not take over (${message}); ${fix}`)
  }
}
