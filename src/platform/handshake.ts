import { readFileSync, statSync } from "node:fs"
import { PROTOCOL } from "./build-info"
import { systemCode } from "./errors"
import { Home } from "./home"
import { isSameFile } from "./image"
import { handshakeProof, newToken } from "./token"

/** `daemon.json`: a hint of where to knock. Only a handshake proves that a daemon is there. */
export interface DaemonRecord {
  version: 1
  pid: number
  port: number
}

export interface Handshake {
  protocolVersion: string
  version: string
  build: string
  home: string
  pid: number
  /** A client started it, so it exits when unused. */
  onDemand: boolean
  readOnly: boolean
  /** It takes no more calls, and is about to free its lock. */
  stopping: boolean
  proof: string
}

export interface Daemon extends Handshake {
  port: number
  token: string
}

export type Probe =
  | { found: "daemon"; daemon: Daemon }
  /** It speaks the protocol, but did not prove that it holds the token of the folder that it names. */
  | { found: "unproven"; home: string }
  | { found: "nothing" | "stranger" | "silence" | "errors" | "denied" }

/** A request to loopback that no proxy setting diverts and no default time limit ends. */
export function fetchLocal(port: number, path: string, init: RequestInit = {}): Promise<Response> {
  const direct = { ...init, proxy: false, timeout: false, redirect: "manual" }
  return fetch(`http://127.0.0.1:${port}${path}`, direct as RequestInit)
}

/** Finds out who listens on a port, without giving anything away. */
export async function probePort(port: number, timeoutMs: number): Promise<Probe> {
  const nonce = newToken()
  let handshake: Handshake
  try {
    const signal = AbortSignal.timeout(timeoutMs)
    const response = await fetchLocal(port, `/handshake?nonce=${nonce}`, { signal, keepalive: false })
    if (response.status >= 500) return { found: "errors" }
    handshake = (await response.json()) as Handshake
  } catch (error) {
    if ((error as Error).name === "TimeoutError") return { found: "silence" }
    if (/EPERM|EACCES|FailedToOpenSocket/.test(systemCode(error))) return { found: "denied" }
    return { found: isRefusal(error) ? "nothing" : "stranger" }
  }
  if (handshake?.protocolVersion !== PROTOCOL || typeof handshake.home !== "string") return { found: "stranger" }
  const token = tokenOf(handshake.home)
  if (token && handshake.proof === handshakeProof(token, nonce, port)) {
    return { found: "daemon", daemon: { ...handshake, port, token } }
  }
  return { found: "unproven", home: handshake.home }
}

/** Whether a failed request is known never to have reached a server. */
export function isRefusal(error: unknown): boolean {
  return /ConnectionRefused|ECONNREFUSED/.test(systemCode(error))
}

function tokenOf(folder: string): string | undefined {
  try {
    const home = new Home(folder)
    // Root can read anyone's token, but another user's daemon is still not ours.
    return statSync(home.token).uid === process.getuid?.() ? readFileSync(home.token, "utf8").trim() : undefined
  } catch {
    return undefined // a token that we may not read proves nothing
  }
}

/** Probes the port that a data folder's record names, or else `port`. A daemon of another folder does not count. */
export async function probeHome(home: Home, timeoutMs: number, port?: number): Promise<Probe> {
  const knock = readDaemonRecord(home)?.port ?? port
  if (!knock) return { found: "nothing" }
  const probe = await probePort(knock, timeoutMs)
  return isSameFile(folderServed(probe) ?? home.dir, home.dir) ? probe : { found: "stranger" }
}

export function folderServed(probe: Probe): string | undefined {
  if (probe.found === "daemon") return probe.daemon.home
  return probe.found === "unproven" ? probe.home : undefined
}

export function fetchDaemon({ port, token }: Daemon, path: string, init: RequestInit = {}): Promise<Response> {
  return fetchLocal(port, path, { ...init, headers: { authorization: `Bearer ${token}`, ...init.headers } })
}

export function readDaemonRecord(home: Home): DaemonRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(home.daemonRecord, "utf8"))
    return Number.isInteger(record.port) ? record : undefined
  } catch {
    return undefined // whatever a dead daemon left must never block a start
  }
}
