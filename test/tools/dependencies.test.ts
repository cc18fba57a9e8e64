import { beforeAll, expect, test } from "bun:test"
import { symlinkSync } from "node:fs"
import { join } from "node:path"
import { Sandbox, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()
const project = sandbox.project({
  ".gitignore": "node_modules\n.venv\n",
  "README.md": "# useTide\n",
  "web/app.ts": 'import { useTide } from "tides"\nimport { leak } from "linked"\nuseTide()\nleak()\n',
  "node_modules/tides/index.js": "export function useTide() {}\n",
  "node_modules/tides/types/hooks.d.ts": "export declare function useTide(port?: string): number\n",
  "job.py": "from moon import phase\nphase()\n",
  ".venv/lib/python3.12/site-packages/moon/__init__.py": "from .sky import phase\n",
  ".venv/lib/python3.12/site-packages/moon/sky.py": "def phase():\n    return 1\n",
  "go.mod": "module shop\n\nrequire (\n\texample.com/Ropes v1.2.0 // indirect\n)\n",
  "main.go": 'package main\nimport "example.com/Ropes/knot"\nfunc main() { knot.Tie() }\n',
  "Cargo.toml": '[package]\nname = "shop"\n',
  "Cargo.lock": '[[package]]\nname = "sail-cloth"\nversion = "0.3.1"\n',
  "src/main.rs": "use sail_cloth::hoist;\nfn main() { hoist(); }\n",
})
writeFiles(sandbox.user, {
  "go/pkg/mod/example.com/!ropes@v1.1.0/knot/knot.go": "package knot\nfunc Tie(old int) {}\n",
  "go/pkg/mod/example.com/!ropes@v1.2.0/knot/knot.go": "package knot\nfunc Tie() {}\n",
  ".cargo/registry/src/index/sail-cloth-0.3.1/src/lib.rs": "pub fn hoist() {}\n",
  "private/index.js": "export function leak() {}\n",
})
symlinkSync(join(sandbox.user, "private"), join(project, "node_modules/linked"))
beforeAll(() => sandbox.run(["index", project]))

const show = (targets, args = {}, init = {}) => sandbox.api("get_code_snippet", { project, targets, ...args }, init)

test.each([
  ["useTide", "export declare function useTide(port?: string): number"],
  ["tides:useTide", "export declare function useTide(port?: string): number"],
  ["moon.phase", "def phase():\n    return 1"],
  ["knot.Tie", "func Tie() {}"],
  ["hoist", "pub fn hoist() {}"],
])("%s is read from where it is installed", async (target, text) => {
  expect((await show([target])).snippets).toMatchObject([{ text, dependency: true }])
})

test("they follow the project's own snippets, page by page", async () => {
  const pages = await Promise.all([0, 1].map((offset) => show(["phase", "job.py"], { offset, limit: 1 })))
  expect(pages.map(({ snippets, nextOffset }) => [snippets.map(({ file }) => file), nextOffset])).toEqual([
    [["job.py"], 1],
    [[".venv/lib/python3.12/site-packages/moon/sky.py"], undefined],
  ])
})

test("a link out of the project is not followed", async () => {
  expect((await show(["leak"])).error.message).toContain("leak is imported from linked, but")
})

test("a token for one project reads its packages, and not the user's caches", async () => {
  const { token } = JSON.parse((await sandbox.run(["token", "create", "--project", project, "--json"])).stdout)
  const limited = { headers: { authorization: `Bearer ${token}` } }
  expect((await show(["useTide"], {}, limited)).total).toBe(1)
  expect((await show(["knot.Tie"], {}, limited)).error.code).toBe("not_found")
})
