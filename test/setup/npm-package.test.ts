import { expect, test } from "bun:test"
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import manifest from "../../package.json"
import { lacks, ROOT, Sandbox } from "../support/sandbox"

/** What `npm install -g --ignore-scripts` leaves, with the checkout's packages in place of a download. */
async function installTarball(sandbox) {
  const packed = await sandbox.run(["pack", "--silent", "--pack-destination", sandbox.dir], {
    binary: "npm",
    cwd: ROOT,
  })
  await sandbox.run(["-xzf", packed.stdout.trim()], { binary: "tar" })
  const root = join(sandbox.project({}, join("lib/node_modules", dirname(manifest.name))), "cairn")
  renameSync(join(sandbox.dir, "package"), root)
  const modules = join(root, "node_modules")
  mkdirSync(join(modules, "@oven/bun-any/bin"), { recursive: true })
  symlinkSync(process.execPath, join(modules, "@oven/bun-any/bin/bun"))
  for (const name of readdirSync(join(ROOT, "node_modules")).filter(
    (name) => !["bun", "@oven", ".bin"].includes(name),
  )) {
    symlinkSync(realpathSync(join(ROOT, "node_modules", name)), join(modules, name))
  }
  const link = join(sandbox.project({}, "bin"), "cairn")
  symlinkSync(join("../lib/node_modules", manifest.name, manifest.bin.cairn), link)
  return link
}

test.skipIf(lacks("npm"))("the package compiles itself at first use, and prints only the result", async () => {
  await using sandbox = new Sandbox()
  sandbox.binary = await installTarball(sandbox)
  sandbox.env.PATH = "/usr/bin:/bin"
  const cwd = sandbox.project({
    "cart.py": "def total(): pass\n",
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": "process.exit(7)\n",
  })
  const first = await sandbox.run(["find", "total", "--json"], { cwd })
  expect([first.stderr, JSON.parse(first.stdout).symbols[0].file]).toEqual(["", "cart.py"])
  expect(existsSync(join(sandbox.user, ".bun"))).toBe(false)
  expect((await sandbox.run(["self-update"])).stdout).toContain("npm install -g")
  expect((await sandbox.run(["setup", "--yes", "--agent", "cursor"])).status).toBe(0)
  expect(JSON.parse(readFileSync(join(sandbox.user, ".cursor/mcp.json"))).mcpServers.cairn.command).toBe(sandbox.binary)
})

test("no script makes npm prepare a git dependency, which breaks a global install", () => {
  const triggers = ["build", "prepare", "prepack", "preinstall", "install", "postinstall"]
  expect(triggers.filter((name) => name in manifest.scripts)).toEqual([])
})
