import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { describeSetting, SETTING_NAMES, settingsSchema } from "../../src/platform/settings"
import { ROOT, Sandbox, writeFiles } from "../support/sandbox"

test("the manual lists every setting as it is declared", () => {
  const rows = SETTING_NAMES.map(
    (name) =>
      `| \`${name}\` | \`${JSON.stringify(settingsSchema.entries[name].default)}\` | ${describeSetting(name)} |`,
  )
  expect(readFileSync(join(ROOT, "docs/configuration.md"), "utf8")).toContain(rows.join("\n"))
})

test("`config set` keeps comments, and a running daemon takes the change up", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project({ "tool.script": "def run(): pass\n" })
  await sandbox.run(["index", project])
  writeFiles(sandbox.home, { "config.json": '{\n  // why\n  "maxFiles": 500\n}\n' })
  expect((await sandbox.run(["config", "set", "extensions", '{".script": "python"}'])).status).toBe(0)
  expect(readFileSync(join(sandbox.home, "config.json"), "utf8")).toMatch(/\/\/ why[\s\S]*"version": 1/)
  expect((await sandbox.api("index_repository", { project })).counts.symbols).toBe(1)
  expect((await sandbox.run(["config", "get", "maxFiles"])).stdout).toBe("500\n")
  expect((await sandbox.run(["config", "get", "maxFiles"], { env: { CAIRN_MAX_FILES: "7" } })).stdout).toBe("7\n")
})

test.each([
  [["maxFile", "1"], "{}", "did you mean maxFiles?"],
  [["maxFiles", "many"], "{}", "it must be number"],
  [["extensions", '{".x": "pyton"}'], "{}", "did you mean python?"],
  [["maxFiles", "1"], '{\n"watch": }', "config.json:2 is not valid JSON"],
  [["maxFiles", "1"], '{"version": 2}', "newer cairn"],
])("`config set` %j on %j is refused, and changes nothing", async (words, stored, message) => {
  await using sandbox = new Sandbox()
  await sandbox.run(["token"])
  writeFiles(sandbox.home, { "config.json": stored })
  const { status, stderr } = await sandbox.run(["config", "set", ...words])
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)])
  expect(readFileSync(join(sandbox.home, "config.json"), "utf8")).toBe(stored)
})
