import { createHash } from "node:crypto"
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs"
import { join } from "node:path"
import { readPointer } from "../../src/store/registry"
import { FORMAT } from "../../src/store/schema"
import { until } from "./sandbox"

/** For `test.skipIf`, in tests that read /proc or use namespaces. */
export const notLinux = process.platform !== "linux"

export function isAlive(pid) {
  const state = Bun.spawnSync(["ps", "-o", "stat=", "-p", String(pid)])
    .stdout.toString()
    .trim()
  return state !== "" && !state.startsWith("Z")
}

export function childrenOf(pid) {
  const rows = Bun.spawnSync(["ps", "-A", "-o", "pid=,ppid="]).stdout.toString().trim().split("\n")
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .flatMap(([child, parent]) => (parent === pid ? child : []))
}

/** Only for processes that the test itself had started. */
export async function kill(pid) {
  try {
    process.kill(pid, "SIGKILL")
  } catch (error) {
    if (error.code !== "ESRCH") throw error
  }
  await until(() => !isAlive(pid))
}

/** The live processes whose environment names this data folder. */
export function processesOf(home) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`CAIRN_HOME=${home}`) ? Number(pid) : []
    } catch {
      return []
    }
  })
}

/** What a process has open, beyond the standard streams that it was given. */
export function openFiles(pid) {
  const targetOf = (fd) =>
    lstatSync(`/proc/${pid}/fd/${fd}`, { throwIfNoEntry: false }) ? readlinkSync(`/proc/${pid}/fd/${fd}`) : []
  const given = [0, 1, 2].flatMap(targetOf)
  return readdirSync(`/proc/${pid}/fd`)
    .flatMap(targetOf)
    .filter((target) => !given.includes(target))
}

/** Type, mode, size, mtime, inode and hash of every entry under a folder. */
export function treeState(folder) {
  if (!existsSync(folder)) return "absent"
  return [".", ...readdirSync(folder, { recursive: true }).sort()].map((name) => {
    const path = join(folder, name)
    const stats = lstatSync(path, { bigint: true })
    const hash = stats.isFile() ? createHash("sha256").update(readFileSync(path)).digest("hex") : ""
    return `${name} ${stats.mode} ${stats.size} ${stats.mtimeNs} ${stats.ino} ${hash}`
  })
}

/** User, mount and network namespaces of the test's own, with only loopback. Commands join them through `prefix`. */
export async function privateNamespaces(setup = "true") {
  const script = `ip link set lo up && ${setup} && echo ready && exec cat`
  const holder = Bun.spawn(["unshare", "--map-root-user", "--mount", "--net", "sh", "-c", script], {
    stdin: "pipe",
    stdout: "pipe",
  })
  if ((await holder.stdout.getReader().read()).done) throw new Error("could not make namespaces")
  return {
    prefix: ["nsenter", "--target", String(holder.pid), "--user", "--mount", "--net", "--preserve-credentials"],
    [Symbol.dispose]: () => holder.kill(),
  }
}

/** The published index file of a data folder's project. */
export function indexFile(home, name = "project") {
  const folder = join(
    home,
    "projects",
    readdirSync(join(home, "projects")).find((entry) => entry.startsWith(`${name}-`)),
  )
  return join(folder, `index-v${FORMAT}-${readPointer({ folder }).build}.db`)
}
