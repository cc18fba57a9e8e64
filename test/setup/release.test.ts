import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import manifest from "../../package.json"
import { archiveName, ownTarget } from "../../src/setup/release/layout"
import { BINARY, lacks, ROOT, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"
import { standIns } from "./support"

const [OLD, NEW] = [manifest.version, "99.0.0"]
const ARCHIVE = archiveName(ownTarget())
const INSTALLER = join(ROOT, "install.sh")
const shared = Sandbox.shared()
const site = join(shared.dir, "site")
const folder = join(site, `download/v${NEW}`)
const sha256 = (bytes) => Bun.CryptoHasher.hash("sha256", bytes, "hex")

/** One real release, and beside it small ones that are broken in some way. */
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  async fetch(request) {
    const file = Bun.file(join(site, new URL(request.url).pathname))
    return (await file.exists()) ? new Response(file) : new Response("", { status: 404 })
  },
})
const env = { CAIRN_RELEASE_URL: server.url.origin }
afterAll(() => server.stop(true))

function smallRelease(version, script, { sums = (sum) => `${sum}  ${ARCHIVE}\n`, keep = Infinity } = {}) {
  const stage = shared.project({ cairn: `#!/bin/sh\n${script}\n` }, version)
  Bun.spawnSync(["chmod", "+x", join(stage, "cairn")])
  const archive = Bun.spawnSync(["tar", "-czf", "-", "-C", stage, "cairn"]).stdout
  writeFiles(join(site, `download/v${version}`), {
    [ARCHIVE]: archive.subarray(0, keep),
    "checksums.txt": sums(sha256(archive)),
  })
}

const BROKEN = [
  ["1.0.1", "checksum of .* is wrong"],
  ["1.0.2", "no checksum"],
  ["1.0.3", "checksum of .* is wrong"],
  ["1.0.4", "does not run here"],
  ["1.0.5", "could not download"],
]

beforeAll(async () => {
  const args = ["build.ts", "--release", "--target", ownTarget(), "--outdir", site]
  const built = await shared.run(args, {
    binary: process.execPath,
    cwd: ROOT,
    env: { ...env, CAIRN_BUILD_VERSION: NEW, GZIP: "-1", ZIPOPT: "-0" },
  })
  if (built.status !== 0) throw new Error(built.stderr)
  smallRelease("1.0.1", "echo cairn 1.0.1", { sums: () => `${sha256("")}  ${ARCHIVE}\n` })
  smallRelease("1.0.2", "echo cairn 1.0.2", { sums: () => "" })
  smallRelease("1.0.3", "echo cairn 1.0.3", { keep: 50 })
  smallRelease("1.0.4", "exit 1")
  smallRelease("1.0.6", "echo cairn 1.0.6")
})

function userWithCairn() {
  const sandbox = new Sandbox(env)
  sandbox.bin = join(sandbox.user, ".local/bin")
  sandbox.binary = join(sandbox.bin, "cairn")
  mkdirSync(sandbox.bin, { recursive: true })
  copyFileSync(BINARY, sandbox.binary)
  return sandbox
}
const versionOf = async (sandbox) => (await sandbox.run(["--version"])).stdout.trim().split(" ")[1]

describe("a release", () => {
  test("has a bundle that runs as its manifest says, a server.json that names it, and the plugin", async () => {
    const name = `cairn-${ownTarget()}.mcpb`
    const [listed] = (await Bun.file(join(folder, "server.json")).json()).packages
    expect(listed).toMatchObject({
      identifier: `${server.url.origin}/download/v${NEW}/${name}`,
      fileSha256: sha256(readFileSync(join(folder, name))),
    })
    const unpacked = join(shared.dir, "bundle")
    await Bun.$`unzip -q ${join(folder, name)} -d ${unpacked}`
    const { command, args } = (await Bun.file(join(unpacked, "manifest.json")).json()).server.mcp_config
    const stdin = Buffer.from('{"id":1,"method":"initialize"}')
    const { stdout } = await shared.run(args, { binary: command.replace(/^\$\{__dirname\}/, unpacked), stdin })
    expect(JSON.parse(stdout).result.serverInfo.version).toBe(NEW)
    expect(await Bun.$`tar -tzf ${join(folder, "cairn-plugin.tar.gz")}`.text()).toContain(".claude-plugin/plugin.json")
  })

  test("has a manifest and checksums that agree with its archive", () => {
    const bytes = readFileSync(join(folder, ARCHIVE))
    const archives = { [ownTarget()]: { file: ARCHIVE, sha256: sha256(bytes), bytes: bytes.length } }
    expect(JSON.parse(readFileSync(join(folder, "manifest.json")))).toEqual({ format: 1, version: NEW, archives })
    expect(readFileSync(join(folder, "checksums.txt"), "utf8")).toBe(`${sha256(bytes)}  ${ARCHIVE}\n`)
  })

  test("carries the licences", () => {
    const names = Bun.spawnSync(["tar", "-tzf", join(folder, ARCHIVE)]).stdout.toString()
    expect(names).toBe("cairn\nLICENSE\nlicenses/NOTICES.txt\n")
    expect(Bun.spawnSync(["tar", "-tvzf", join(folder, ARCHIVE), "cairn"]).stdout.toString()).toStartWith("-rwx")
  })

  test.skipIf(lacks("ruby"))("has a formula that Ruby accepts", () => {
    expect(Bun.spawnSync(["ruby", "-c", join(folder, "cairn.rb")]).stdout.toString()).toBe("Syntax OK\n")
    expect(readFileSync(join(folder, "cairn.rb"), "utf8")).toContain(`url "${server.url}download/v${NEW}/${ARCHIVE}"`)
  })
})

describe.skipIf(lacks("curl"))("install.sh", () => {
  test.skipIf(lacks("shellcheck"))("and the npm launcher are clean under shellcheck", () => {
    const checked = Bun.spawnSync(["shellcheck", INSTALLER, join(ROOT, manifest.bin.cairn)])
    expect([checked.exitCode, checked.stdout.toString()]).toEqual([0, ""])
  })

  test("installs when piped, and uninstall removes it all, the data only with --purge", async () => {
    await using sandbox = new Sandbox()
    const bin = join(sandbox.user, ".local/bin")
    const { stdout, status } = await sandbox.run([], { binary: "sh", stdin: Bun.file(join(folder, "install.sh")) })
    expect([status, stdout]).toEqual([0, expect.stringMatching(/Installed cairn 99\.0\.0.*\n.*not on your PATH/)])
    const binary = join(bin, "cairn")
    const cwd = sandbox.project({ "a.py": "def total(): pass\n" })
    expect((await sandbox.run(["find", "total"], { binary, cwd })).stdout).toContain("a.py:1")
    expect((await sandbox.run(["uninstall", "--yes"], { binary })).status).toBe(0)
    expect(readdirSync(sandbox.user)).toEqual([])
    expect(readdirSync(join(sandbox.home, "projects"))).toHaveLength(1)
    await sandbox.run(["uninstall", "--yes", "--purge"])
    expect(existsSync(sandbox.home)).toBe(false)
  })

  test.skipIf(lacks("busybox"))("works with nothing but BusyBox", async () => {
    await using sandbox = new Sandbox(env)
    sandbox.env.PATH = sandbox.project({}, "applets")
    await Bun.$`busybox --install -s ${sandbox.env.PATH}`
    const installed = await sandbox.run([INSTALLER, "--version", "1.0.6"], { binary: join(sandbox.env.PATH, "sh") })
    expect(installed).toMatchObject({ status: 0, stdout: expect.stringContaining("Installed cairn 1.0.6") })
  })

  test("does nothing when it is cut off", async () => {
    await using sandbox = new Sandbox(env)
    const script = readFileSync(INSTALLER)
    const cuts = Array.from({ length: 40 }, (_, at) => script.length - 2 - at * 120)
    for (const cut of cuts) await sandbox.run([], { binary: "sh", stdin: script.subarray(0, cut) })
    expect(readdirSync(sandbox.user)).toEqual([])
  })

  test("takes a version and a folder, and a broken release leaves what is there", async () => {
    await using sandbox = new Sandbox(env)
    sandbox.binary = join(sandbox.dir, "my tools/cairn")
    const install = (version) => sandbox.run([INSTALLER, "--dir", "my tools", `--version=${version}`], { binary: "sh" })
    expect((await install("v1.0.6")).status).toBe(0)
    for (const [version, reason] of BROKEN) {
      expect(await install(version)).toMatchObject({ status: 2, stderr: expect.stringMatching(new RegExp(reason)) })
    }
    expect(await versionOf(sandbox)).toBe("1.0.6")
    expect(readdirSync(join(sandbox.dir, "my tools")).sort()).toEqual([".cairn-receipt", "cairn"])
  })

  test.each([
    ["Darwin", "arm64", "", "cairn-darwin-arm64.tar.gz"],
    ["Linux", "aarch64", "musl libc", "cairn-linux-arm64-musl.tar.gz"],
    ["MINGW64_NT", "x86_64", "", "use WSL"],
  ])("knows %s on %s", async (system, processor, libc, named) => {
    await using sandbox = new Sandbox(env)
    standIns(sandbox, { uname: `[ $1 = -s ] && echo ${system} || echo ${processor}`, ldd: `echo ${libc}` })
    expect((await sandbox.run([INSTALLER, "--version", "1.0.2"], { binary: "sh" })).stderr).toContain(named)
  })

  test("builds a checkout when there is no release address", async () => {
    await using sandbox = new Sandbox()
    expect((await sandbox.run([INSTALLER, "--dir", "bin"], { binary: "sh" })).stdout).toContain(
      `Installed cairn ${OLD}`,
    )
  })
})

describe("self-update", () => {
  test("and its rollback fail no call of a busy agent, and two at once converge", async () => {
    await using sandbox = userWithCairn()
    const cwd = sandbox.project({ "a.py": "def total(): pass\n" })
    await using client = new StdioClient(sandbox, { cwd })
    const answers = []
    let busy = true
    const load = (async () => {
      while (busy) answers.push(await client.call("search_code", { pattern: "total" }), await Bun.sleep(5))
    })()
    const served = async () => {
      const asked = answers.length
      await until(() => answers.length > asked + 4)
      return (await (await sandbox.fetch("/health")).json()).version
    }
    const update = async (...flags) => JSON.parse((await sandbox.run(["self-update", "--json", ...flags])).stdout)
    try {
      expect(await served()).toBe(OLD)
      expect(await update("--check")).toEqual({ current: OLD, latest: NEW, available: true })
      const both = await Promise.all([update(), update()])
      expect(both).toContainEqual({ from: OLD, to: NEW })
      expect(both).toContainEqual({ from: NEW, to: NEW })
      expect(await served()).toBe(NEW)
      expect(await update("--rollback")).toEqual({ from: NEW, to: OLD })
      expect([await served(), await versionOf(sandbox)]).toEqual([OLD, OLD])
    } finally {
      busy = false
      await load
    }
    expect(answers.filter((answer) => answer && answer.total !== 1)).toEqual([])
    expect(readdirSync(sandbox.bin).sort()).toEqual([".cairn-previous", "cairn"])
  })

  test("leaves the working binary after any broken release", async () => {
    await using sandbox = userWithCairn()
    const { ino } = statSync(sandbox.binary)
    for (const [version, reason] of BROKEN) {
      const { status, stderr } = await sandbox.run(["self-update", "--version", version])
      expect([status, stderr]).toEqual([
        2,
        expect.stringMatching(new RegExp(`^cairn: .*${reason}.*nothing was changed\n$`)),
      ])
    }
    expect((await sandbox.run(["self-update", "--rollback"])).stderr).toContain("no earlier version")
    expect((await sandbox.run(["self-update"], { env: { CAIRN_RELEASE_URL: "ftp://127.0.0.1" } })).stderr).toContain(
      "https",
    )
    expect([statSync(sandbox.binary).ino, readdirSync(sandbox.bin)]).toEqual([ino, ["cairn"]])
  })

  test("leaves it when the connection drops", async () => {
    await using sandbox = userWithCairn()
    const data = (socket, request) => {
      const [length, body] = request.includes("checksums") ? [`0  ${ARCHIVE}`.length, `0  ${ARCHIVE}`] : [9999, "start"]
      socket.end(`HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: ${length}\r\n\r\n${body}`)
    }
    using dropping = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data } })
    const options = { env: { CAIRN_RELEASE_URL: `http://127.0.0.1:${dropping.port}` } }
    expect((await sandbox.run(["self-update", "--version", NEW], options)).stderr).toMatch(
      /could not download .*tar\.gz/,
    )
    expect(readdirSync(sandbox.bin)).toEqual(["cairn"])
  })

  test.skipIf(lacks("bwrap"))("leaves it when the disk is full", async () => {
    await using sandbox = userWithCairn()
    const room = String(statSync(BINARY).size + 2 ** 20)
    const prefix = ["bwrap", "--dev-bind", "/", "/", "--size", room, "--tmpfs", sandbox.bin]
    const script = 'cp "$0" "$1/cairn"; "$1/cairn" self-update; "$1/cairn" --version; ls -A "$1"'
    const { stdout, stderr } = await sandbox.run(["-c", script, BINARY, sandbox.bin], { binary: "sh", prefix })
    expect([stdout, stderr]).toEqual([`cairn ${OLD}\ncairn\n`, expect.stringContaining("ENOSPC")])
  })
})
