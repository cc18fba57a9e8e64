import { expect, test } from "bun:test"
import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs"
import { join } from "node:path"
import { parse } from "jsonc-parser"
import { BINARY, Sandbox, writeFiles } from "../support/sandbox"
import { filesIn } from "./support"

const APPS = process.platform === "darwin" ? "Library/Application Support" : ".config"
const CONFIGS = {
  ".claude.json": '{"projects": {}, "mcpServers": {"other": {"env": {"KEY": "their-secret"}}}}',
  ".claude/CLAUDE.md": "mine\n",
  ".claude/settings.json": '{\n  "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}\n}\n',
  [`${APPS}/Claude/claude_desktop_config.json`]: "\uFEFF{}\r\n",
  ".codex/config.toml": '# mine\nmodel = "x"',
  ".copilot/config.json": "{}",
  ".cursor/argv.json": "{}",
  [`${APPS}/Code/User/mcp.json`]: '{\n\t"servers": {}, // mine\n}',
  ".gemini/settings.json": "",
  ".config/opencode/opencode.jsonc": '{\n  // mine\n  "theme": "dark"\n}\n',
  ".codeium/windsurf/mcp_config.json": '{"mcpServers": {}}',
  "dotfiles/zed.json": '// mine\n{\n  "vim_mode": true,\n}\n',
}

function userWithAgents(env) {
  const sandbox = new Sandbox(env)
  writeFiles(sandbox.user, CONFIGS)
  mkdirSync(join(sandbox.user, ".config/zed"))
  symlinkSync("../../dotfiles/zed.json", join(sandbox.user, ".config/zed/settings.json"))
  chmodSync(join(sandbox.user, ".claude.json"), 0o600)
  chmodSync(join(sandbox.user, "dotfiles/zed.json"), 0o664)
  return sandbox
}
const read = (sandbox, path) => readFileSync(join(sandbox.user, path), "utf8")

test("setup connects all ten hosts, twice changes nothing, and uninstall restores every byte", async () => {
  await using sandbox = userWithAgents()
  const before = filesIn(sandbox.user)
  const namesBefore = readdirSync(sandbox.user, { recursive: true }).sort()
  const { stdout, status } = await sandbox.run(["setup", "--yes", "--hook", "--json"])
  const { changes, proofs } = JSON.parse(stdout)
  expect(status).toBe(0)
  expect(changes.map(({ changed }) => changed)).toEqual(Array(13).fill(true))
  expect(proofs).toHaveLength(1)
  expect(proofs[0].tools).toBeGreaterThan(8)

  const env = { CAIRN_HOME: sandbox.home, CAIRN_PORT: "0" }
  const entry = { command: BINARY, args: ["stdio"], env }
  expect(parse(read(sandbox, ".claude.json")).mcpServers.cairn).toEqual({ type: "stdio", ...entry })
  expect(Bun.TOML.parse(read(sandbox, ".codex/config.toml")).mcp_servers.cairn).toEqual(entry)
  expect(parse(read(sandbox, "dotfiles/zed.json")).context_servers.cairn).toEqual(entry)
  expect(parse(read(sandbox, ".config/opencode/opencode.jsonc")).mcp.cairn).toEqual({
    type: "local",
    command: [BINARY, "stdio"],
    environment: env,
  })
  expect(parse(read(sandbox, ".copilot/mcp-config.json")).mcpServers.cairn).toEqual({
    type: "local",
    tools: ["*"],
    ...entry,
  })
  for (const host of [".claude", ".agents"])
    expect(read(sandbox, `${host}/skills/cairn/SKILL.md`)).toStartWith("---\nname: cairn\n")
  expect(lstatSync(join(sandbox.user, ".config/zed/settings.json")).isSymbolicLink()).toBe(true)
  expect(statSync(join(sandbox.user, "dotfiles/zed.json")).mode & 0o777).toBe(0o664)
  expect(filesIn(sandbox.user)[".claude.json.cairn-backup"]).toBe(before[".claude.json"])

  const [theirs, ours] = parse(read(sandbox, ".claude/settings.json")).hooks.SessionStart
  expect(theirs.hooks[0].command).toBe("date")
  expect((await sandbox.run(["-c", ours.hooks[0].command], { binary: "sh" })).stdout).toContain(
    "the daemon starts with",
  )

  const after = filesIn(sandbox.user)
  expect((await sandbox.run(["setup", "--hook"])).status).toBe(0)
  expect(filesIn(sandbox.user)).toEqual(after)
  expect((await sandbox.run(["uninstall", "--yes"])).status).toBe(0)
  expect(filesIn(sandbox.user)).toEqual(before)
  expect(readdirSync(sandbox.user, { recursive: true }).sort()).toEqual(namesBefore)
  expect(existsSync(BINARY)).toBe(true)
})

test("a skill that the user made their own stays, and --no-skill writes none", async () => {
  await using sandbox = userWithAgents()
  const [theirs, ours] = [".claude", ".agents"].map((host) => `${host}/skills/cairn/SKILL.md`)
  writeFiles(sandbox.user, { [theirs]: "mine\n" })
  await sandbox.run(["setup", "--yes", "--no-skill"])
  expect(existsSync(join(sandbox.user, ours))).toBe(false)
  await sandbox.run(["setup", "--yes"])
  expect(existsSync(join(sandbox.user, ours))).toBe(true)
  await sandbox.run(["uninstall", "--yes"])
  expect([read(sandbox, theirs), existsSync(join(sandbox.user, ".agents/skills/cairn"))]).toEqual(["mine\n", false])
})

test("setups at once converge, and what the host wrote since survives uninstall", async () => {
  await using sandbox = userWithAgents()
  const runs = await Promise.all([1, 2, 3].map(() => sandbox.run(["setup", "--yes"])))
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0])
  expect(read(sandbox, ".codex/config.toml").match(/\[mcp_servers/g)).toHaveLength(1)
  expect(read(sandbox, ".codex/config.toml.cairn-backup")).toBe(CONFIGS[".codex/config.toml"])
  writeFiles(sandbox.user, { ".claude.json": JSON.stringify({ later: 1, ...parse(read(sandbox, ".claude.json")) }) })
  await sandbox.run(["uninstall", "--yes"])
  expect(JSON.parse(read(sandbox, ".claude.json"))).toEqual({ later: 1, ...JSON.parse(CONFIGS[".claude.json"]) })
})

test("nothing is written by a dry run, by --print, or without consent", async () => {
  await using sandbox = userWithAgents()
  const before = filesIn(sandbox.user)
  expect((await sandbox.run(["setup", "--dry-run"])).stdout).toContain("\n+[mcp_servers.cairn]\n")
  expect(
    JSON.parse((await sandbox.run(["setup", "--print", "--agent", "zed"])).stdout).context_servers.cairn.command,
  ).toBe(BINARY)
  expect(await sandbox.run(["setup"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") })
  expect((await sandbox.run(["uninstall"])).status).toBe(2)
  expect(filesIn(sandbox.user)).toEqual(before)
})

test.each([
  ["y", 0],
  ["", 2],
])("on a terminal it asks first, and the answer %p gives status %d", async (answer, status) => {
  await using sandbox = userWithAgents()
  const data = (terminal, bytes) => Buffer.from(bytes).includes("[y/N]") && terminal.write(`${answer}\n`)
  const child = Bun.spawn([BINARY, "setup", "--agent", "cursor"], { env: sandbox.env, terminal: { data } })
  expect(await child.exited).toBe(status)
  expect(existsSync(join(sandbox.user, ".cursor/mcp.json"))).toBe(status === 0)
})

test("a file that does not parse is left alone and named, and the rest are done", async () => {
  await using sandbox = userWithAgents()
  writeFiles(sandbox.user, {
    ".codex/config.toml": "model = ",
    ".gemini/settings.json": Buffer.from('{"é": 1}', "latin1"),
  })
  const before = filesIn(sandbox.user)
  const { stdout, status } = await sandbox.run(["setup", "--yes"])
  expect(status).toBe(2)
  expect(stdout).toMatch(/Codex: left .*config.toml alone/)
  expect(stdout).toMatch(/Gemini CLI: left .* not UTF-8/)
  for (const path of [".codex/config.toml", ".gemini/settings.json"])
    expect(filesIn(sandbox.user)[path]).toBe(before[path])
  expect(read(sandbox, ".cursor/mcp.json")).toContain(BINARY)
})

test("under Homebrew the entry survives an upgrade, and self-update defers to brew", async () => {
  await using sandbox = new Sandbox()
  const binary = join(sandbox.dir, "Cellar/cairn/0.1.0/bin/cairn")
  for (const folder of ["Cellar/cairn/0.1.0/bin", "opt"]) mkdirSync(join(sandbox.dir, folder), { recursive: true })
  copyFileSync(BINARY, binary)
  symlinkSync("../Cellar/cairn/0.1.0", join(sandbox.dir, "opt/cairn"))
  expect((await sandbox.run(["setup", "--yes", "--agent", "cursor"], { binary })).status).toBe(0)
  expect(parse(read(sandbox, ".cursor/mcp.json")).mcpServers.cairn.command).toBe(
    join(sandbox.dir, "opt/cairn/bin/cairn"),
  )
  expect((await sandbox.run(["self-update"], { binary })).stdout).toContain("brew upgrade cairn")
})

test("--purge spares what is not cairn's", async () => {
  await using sandbox = new Sandbox()
  const mine = sandbox.project({ "projects/novel.txt": "" }, "mine")
  const refused = await sandbox.run(["uninstall", "--yes", "--purge"], { env: { CAIRN_HOME: mine } })
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("check CAIRN_HOME") })
  expect(existsSync(join(mine, "projects/novel.txt"))).toBe(true)

  await sandbox.run(["index", mine])
  writeFiles(sandbox.home, { "notes.txt": "" })
  await sandbox.run(["uninstall", "--yes", "--purge"])
  expect(Object.keys(filesIn(sandbox.home))).toEqual(["notes.txt"])
})
