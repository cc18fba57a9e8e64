import { readdirSync, readFileSync, readlinkSync } from "node:fs"

const LISTENING = "0A"

/** The program that listens on a TCP port, where the system tells. */
export function portOccupant(port: number): string | undefined {
  return quietly(() => (process.platform === "linux" ? fromProc(port) : fromLsof(port)))
}

function fromProc(port: number): string | undefined {
  const rows = ["tcp", "tcp6"].flatMap(
    (table) => quietly(() => readFileSync(`/proc/net/${table}`, "utf8").split("\n")) ?? [],
  )
  const hexPort = port.toString(16).toUpperCase().padStart(4, "0")
  const sockets = rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, address, , state]) => state === LISTENING && address?.endsWith(`:${hexPort}`))
    .map((fields) => `socket:[${fields[9]}]`)
  const holds = (pid: string): boolean =>
    readdirSync(`/proc/${pid}/fd`).some((fd) =>
      sockets.includes(quietly(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ""),
    )
  const pid = readdirSync("/proc").find((name) => /^\d+$/.test(name) && quietly(() => holds(name)))
  return pid && `${readFileSync(`/proc/${pid}/comm`, "utf8").trim()}, pid ${pid}`
}

function fromLsof(port: number): string | undefined {
  const fields = Bun.spawnSync(["lsof", "-nP", `-iTCP:${port}`, "-sTCP:LISTEN", "-Fpc"], {
    timeout: 1000,
  }).stdout.toString()
  const [, pid, name] = fields.match(/^p(\d+)\nc(.+)/) ?? []
  return pid && `${name}, pid ${pid}`
}

/** Processes come and go, and those of other users are closed to us. */
function quietly<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}
