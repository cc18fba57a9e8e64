import { afterEach, expect, setSystemTime, test } from "bun:test"
import { chmodSync, existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { Sessions } from "../../src/web/sessions"
import { Sandbox, until } from "../support/sandbox"

const sandbox = Sandbox.shared()
afterEach(() => setSystemTime())

test("a code works once, and a session needs its cookie and its key", async () => {
  const url = (await sandbox.run(["ui", "--no-open"])).stdout.trim()
  expect(url).not.toContain(sandbox.token)
  const login = await fetch(url, { proxy: false })
  expect(login.headers.get("set-cookie")).toMatch(/^cairn-\d+=.*HttpOnly; SameSite=Strict/)
  expect(login.headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*unsafe)/)
  expect((await fetch(url, { proxy: false })).status).toBe(401)

  const cookie = { cookie: login.headers.get("set-cookie").split(";")[0] }
  const key = { "x-cairn-session": (await login.text()).match(/"x-cairn-session" content="(.+?)"/)[1] }
  const status = async (path, headers) =>
    (await fetch(new URL(path, url), { method: "POST", headers, proxy: false })).status
  const tool = "/api/tools/list_projects"
  expect(await status(tool, { ...cookie, ...key })).toBe(200)
  expect(await status(tool, cookie)).toBe(401)
  expect(await status(tool, key)).toBe(401)
  expect(await status(tool, { ...cookie, ...key, origin: "http://127.0.0.1:1" })).toBe(403)
  for (const path of ["/api/ui-code", "/api/shutdown", "/mcp"])
    expect(await status(path, { ...cookie, ...key })).toBe(401)
})

test("codes and sessions expire", () => {
  const sessions = new Sessions()
  const [session, code] = [sessions.redeem(sessions.newCode()), sessions.newCode()]
  setSystemTime(Date.now() + 3 * 60_000)
  expect([sessions.redeem(code), sessions.has(session)]).toEqual([undefined, true])
  setSystemTime(Date.now() + 12 * 3_600_000)
  expect(sessions.has(session)).toBe(false)
})

test("`cairn ui` hands the address to the system's opener", async () => {
  const opened = join(sandbox.dir, "opened")
  const name = process.platform === "darwin" ? "open" : "xdg-open"
  const bin = sandbox.project({ [name]: `#!/bin/sh\necho "$1" > '${opened}'\n` }, "bin")
  chmodSync(join(bin, name), 0o755)
  const { stdout } = await sandbox.run(["ui"], { env: { PATH: bin } })
  expect(await until(() => existsSync(opened) && readFileSync(opened, "utf8"))).toBe(stdout)
})
