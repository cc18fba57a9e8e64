import { expect, test } from "bun:test"
import { existsSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { launchd } from "../../src/setup/service/launchd"
import { systemd } from "../../src/setup/service/systemd"
import { BINARY, lacks, Sandbox, writeFiles } from "../support/sandbox"
import { filesIn, standIns } from "./support"

const notLinux = process.platform !== "linux"
const AWKWARD = "my 100% $HOME & <co>"

/** It records its calls, and runs the daemon as the unit says. */
const SYSTEMCTL = `echo "$*" >> "$HOME/../calls"
case $2 in
  restart) sh -c "$(sed -n 's/^ExecStart=//p' "$HOME/.config/systemd/user/cairn.service")" >/dev/null 2>&1 & touch "$HOME/../active" ;;
  disable) "${BINARY}" daemon stop; rm -f "$HOME/../active" ;;
  is-active) test -e "$HOME/../active" ;;
esac`

function freePort() {
  using listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } })
  return String(listener.port)
}

test.skipIf(lacks("systemd-analyze"))("the unit passes systemd-analyze, whatever the path", async () => {
  await using sandbox = new Sandbox()
  const program = join(sandbox.project({}, AWKWARD), "cairn")
  symlinkSync(BINARY, program)
  const unit = systemd().render({ command: [program, "serve"], variables: { CAIRN_HOME: AWKWARD } })
  writeFiles(sandbox.dir, { "cairn.service": unit })
  const options = { binary: "systemd-analyze", env: { XDG_RUNTIME_DIR: sandbox.user } }
  const verified = await sandbox.run(["--user", "verify", join(sandbox.dir, "cairn.service")], options)
  expect(verified.status).toBe(0)
  expect(verified.stderr).not.toContain("cairn.service")
})

test.skipIf(lacks("python3"))("the plist parses", () => {
  const plist = launchd().render({ command: [`/${AWKWARD}/cairn`, "serve"], variables: { CAIRN_HOME: AWKWARD } })
  const script = "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))"
  expect(JSON.parse(Bun.spawnSync(["python3", "-c", script], { stdin: Buffer.from(plist) }).stdout)).toEqual({
    Label: "local.cairn",
    ProgramArguments: [`/${AWKWARD}/cairn`, "serve"],
    EnvironmentVariables: { CAIRN_HOME: AWKWARD },
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
  })
})

test.skipIf(notLinux)("the service comes and goes, and --http needs it and writes no token", async () => {
  await using sandbox = new Sandbox({ CAIRN_PORT: freePort() })
  standIns(sandbox, { systemctl: SYSTEMCTL })
  const json = async (...args) => JSON.parse((await sandbox.run([...args, "--json"])).stdout)
  const setup = ["setup", "--yes", "--http", "--agent", "claude-code", "--agent", "zed"]
  expect(await json("service", "status")).toMatchObject({ installed: false, running: false })
  expect(existsSync(join(sandbox.dir, "calls"))).toBe(false)
  expect((await json(...setup)).error.message).toContain("cairn service install")

  expect(await json("service", "install")).toMatchObject({ changed: true })
  expect(readFileSync(join(sandbox.dir, "calls"), "utf8")).toContain("--user enable cairn.service")
  expect(await json("service", "install")).toMatchObject({ changed: false })
  expect(await json("service")).toMatchObject({ installed: true, running: true })

  expect((await sandbox.run(setup, { env: { CAIRN_PORT: "0" } })).stderr).toContain("fixed port")
  expect((await json(...setup)).proofs).toEqual([
    { through: `http://127.0.0.1:${sandbox.env.CAIRN_PORT}/mcp`, tools: expect.any(Number) },
    { through: `${BINARY} stdio`, tools: expect.any(Number) },
  ])
  const written = JSON.stringify(filesIn(sandbox.user))
  expect(written).toContain("{CAIRN_TOKEN}")
  expect(written).not.toContain(sandbox.token)

  expect((await sandbox.run(["uninstall", "--yes"])).status).toBe(0)
  expect(filesIn(sandbox.user)).toEqual({})
})

test.skipIf(notLinux)("without systemd there is a clear message and no file", async () => {
  await using sandbox = new Sandbox()
  standIns(sandbox, { systemctl: "echo Failed to connect to bus >&2; exit 1" })
  const { status, stderr } = await sandbox.run(["service", "install"])
  expect(status).toBe(2)
  expect(stderr).toMatch(/^cairn: systemd is not available here .*cairn serve.*\n$/)
  expect(filesIn(sandbox.user)).toEqual({})
})
