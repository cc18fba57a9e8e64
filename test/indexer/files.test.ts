import { Database } from "bun:sqlite"
import { expect, test } from "bun:test"
import { generateKeyPairSync } from "node:crypto"
import { chmodSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { indexFile } from "../support/processes"
import { GREETING, lacks, Sandbox, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()
const filesOf = async (project, on = sandbox) =>
  (await on.call("get_outline", { project })).files.map(({ file }) => file)
const reasonsOf = async (project, on = sandbox) =>
  Object.fromEntries((await on.call("index_status", { project })).skipped.map(({ file, reason }) => [file, reason]))
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, "text\n"]))

test("finds the files that git lists, with or without a repository", async () => {
  const files = {
    ".gitignore": "*.log\n!keep.log\n/top.txt\nout/\ndocs/**/draft*\n\\#odd\n[Tt]mp\n",
    "sub/.gitignore": "!sub.log\n!out/\nlocal.txt\n",
    ...empty(
      "a.log",
      "B.LOG",
      "keep.log",
      "top.txt",
      "sub/top.txt",
      "out/x.ts",
      "sub/out/y.ts",
      "sub/out/z.log",
      "docs/a/b/draft1.md",
      "docs/a/final.md",
    ),
    ...empty(
      "#odd",
      "Tmp/a",
      "sub/sub.log",
      "sub/local.txt",
      "local.txt",
      "build/a.py",
      "node_modules/b.js",
      "склад два/весы.txt",
      ".hidden/a",
    ),
  }
  const repository = sandbox.repository(files, "listed")
  const listed = sandbox.git(repository, "ls-files", "-z").split("\0").filter(Boolean).sort()
  expect((await filesOf(repository)).sort()).toEqual(listed)
  expect((await filesOf(sandbox.project(files, "plain"))).sort()).toEqual(listed)
  const { path } = await sandbox.api("index_status", { project: repository, path: "sub/local.txt" })
  expect(path).toMatchObject({ indexed: false, reason: expect.stringContaining("ignored by sub/.gitignore") })
})

test("tracked files are kept in ignored folders, submodules are included, and .cairnignore has the last word", async () => {
  const library = sandbox.repository({ ".gitignore": "*.tmp\n", "lib.ts": "export const a = 1\n" }, "library")
  const root = sandbox.repository(empty("dist/tracked.js", "big/data.csv"), "control")
  sandbox.git(root, "submodule", "add", library, "deps/library")
  writeFiles(root, {
    ".gitignore": "dist/\ngen/\n",
    ".cairnignore": "big/\n.git*\n!gen/api/\n",
    ...empty("dist/built.js", "gen/api/client.ts", "gen/other.ts", "deps/library/a.tmp"),
  })
  expect(await filesOf(root)).toEqual([".cairnignore", "deps/library/lib.ts", "dist/tracked.js", "gen/api/client.ts"])
})

test("ignore files, tsconfig and settings are read as their BOM says", async () => {
  await using own = new Sandbox()
  const windows = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")
  await own.run(["token", "rotate"])
  writeFiles(own.home, { "config.json": windows('{\n  // mine\n  "extensions": { ".script": "typescript" },\n}') })
  const project = own.project({
    ".gitignore": windows("ignoré.txt\n"),
    "tsconfig.json": windows('{\n"compilerOptions": { "paths": { "@/*": ["./src/*"] } }\n}'),
    "ignoré.txt": "",
    "src/greet.ts": windows(GREETING["src/greet.ts"]),
    "main.script": 'import { greet } from "@/greet"\ngreet("")',
    "UPPER.TS": 'import { greet } from "@/greet"\n\0\ngreet("")',
    tool: '#!/usr/bin/env -S node --flag\nconst { greet } = require("./src/greet")\ngreet("")',
  })
  expect(await filesOf(project, own)).not.toContain("ignoré.txt")
  const { edges } = await own.api("trace_path", { project, symbol: "greet" })
  expect(edges.map(({ file, line }) => `${file}:${line}`)).toEqual(["UPPER.TS:3", "main.script:2", "tool:3"])
})

test("a file with bytes that cannot be read is named, with the setting that reads them", async () => {
  await using own = new Sandbox({ CAIRN_FRESH_WAIT_MS: "60000" })
  const source = (hex) =>
    Buffer.concat([Buffer.from("def greet():\r    return '"), Buffer.from(hex, "hex"), Buffer.from("'\r")])
  const project = own.repository({
    "ja/a.py": source("93fa967b8cea"),
    "ru/a.py": source("cff0e8e2e5f2"),
    "b.py": "é = 1\n",
  })
  const found = async (pattern) =>
    (await own.call("search_code", { project, pattern })).matches.map(({ file, line }) => `${file}:${line}`)
  await own.run(["index", project])
  const reason = "has bytes that cannot be read as utf-8, first on line 2; the encoding setting names another"
  expect(await reasonsOf(project, own)).toEqual({ "ja/a.py": reason, "ru/a.py": reason })
  expect((await own.api("search_graph", { project, query: "greet" })).total).toBe(2)
  expect(await own.text("search_code", { project, pattern: "日本語" })).toContain("encoding setting")

  expect((await own.run(["config", "set", "encoding", "klingon"])).stderr).toContain("the name of an encoding")
  await own.run(["config", "set", "encoding", '{"ja/**": "Shift_JIS", "ru/**": "cp1251"}'])
  expect([await found("日本語"), await found("Привет"), await found("é")]).toEqual([
    ["ja/a.py:2"],
    ["ru/a.py:2"],
    ["b.py:1"],
  ])
  expect(await reasonsOf(project, own)).toEqual({})
  expect((await own.api("detect_changes", { project })).changed).toEqual([])
})

test("a manifest that does not parse is named until it is mended, and other data is not", async () => {
  const broken = {
    "tsconfig.json": '{\n  "compilerOptions": {\n    "baseUrl": "." "paths": {}\n',
    "configs/base.json": '{"compilerOptions": ]',
    "web/package.json": `{"name": ${"[".repeat(100_000)}`,
    "Cargo.toml": '[package\nname = "kiln"\n',
    "pnpm-workspace.yaml": "packages: [a\n",
    "go.mod": "modul example.com/kiln\n",
  }
  const sound = { "a/tsconfig.json": '// mine\n{ "files": [], }', "testdata/go.mod": "", "fixtures/cut.json": "{" }
  const project = sandbox.project({ ...broken, ...sound }, "manifests")
  await sandbox.run(["index", project])
  const reasons = await reasonsOf(project)
  expect(Object.keys(reasons).sort()).toEqual(Object.keys(broken).sort())
  expect(reasons["tsconfig.json"]).toContain("a manifest that does not parse (CommaExpected on line 3)")
  writeFiles(project, { "tsconfig.json": "{}" })
  await sandbox.run(["index", project])
  expect((await reasonsOf(project))["tsconfig.json"]).toBeUndefined()
})

test("an ignore rule that would take for ever is named, and the others hold", async () => {
  const deep = `${"a/".repeat(40)}c.txt`
  const project = sandbox.project({ ".gitignore": `*.log\n${"**/a/".repeat(12)}b\n`, ...empty("x.log", deep) }, "rules")
  expect(await filesOf(project)).toEqual([deep])
  expect((await reasonsOf(project))[".gitignore"]).toContain("line 2 has over")
})

test("odd files never end a build, and each has its reason", async () => {
  await using own = new Sandbox({ CAIRN_MAX_FILE_BYTES: "500000", CAIRN_MAX_PARSE_BYTES: "100000" })
  const project = own.project({
    ...GREETING,
    "image.png": Buffer.alloc(100),
    "huge.txt": "x\n".repeat(300_000),
    "large.ts": `${"export const a = 1\n".repeat(10_000)}// needle\n`,
    "app.min.js": `${"a();".repeat(10_000)}needle();${"b();".repeat(10_000)}`,
    "deep.ts": `function before() {}\nconst a = ${"[".repeat(5000)}${"]\n".repeat(5000)}\nfunction after() {}\n`,
    "broken.ts": "function one() {}\nfunction two( {\nfunction three() {}\n",
  })
  const outside = own.project({ "far.txt": "needle\n" }, "outside")
  await Bun.$`mkfifo ${join(project, "pipe")} ${join(project, "src/.gitignore")}`
  for (const [target, name] of [
    ["nowhere", "dangling"],
    ["loop", "loop"],
    ["..", "src/up"],
    [outside, "out"],
  ])
    symlinkSync(target, join(project, name))
  symlinkSync(outside, join(outside, "again"))
  await own.run(["index", project])
  expect(await reasonsOf(project, own)).toEqual({
    "image.png": "binary",
    "huge.txt": expect.stringContaining("maxFileBytes"),
    "large.ts": expect.stringContaining("maxParseBytes"),
    "app.min.js": "minified",
    "deep.ts": expect.stringContaining("nested more than"),
    "broken.ts": expect.stringContaining("syntax error"),
    pipe: "not a regular file",
    "src/.gitignore": "not a regular file",
    dangling: expect.stringContaining("dangles or loops"),
    loop: expect.stringContaining("dangles or loops"),
    "src/up": "a symbolic link to .",
    out: expect.stringContaining("followLinks"),
  })
  const needles = () => own.api("search_code", { project, pattern: "needle" })
  expect((await needles()).matches).toMatchObject([
    { file: "large.ts", line: 10_001 },
    { file: "app.min.js", text: expect.stringMatching(/^….{1,999}needle.{1,999}…$/) },
  ])
  for (const query of ["after", "three"])
    expect((await own.api("search_graph", { project, query })).symbols[0].name).toBe(query)
  expect(await own.text("search_code", { project, pattern: "absent" })).toMatch(/files were skipped: .*index_status/)

  await own.run(["config", "set", "followLinks", "true"])
  expect((await needles()).matches.map(({ file }) => file)).toContain("out/far.txt")
  expect((await reasonsOf(project, own))["out/again"]).toContain("loops")
})

test.skipIf(lacks("setpriv"))("unreadable files and folders are listed", async () => {
  await using own = new Sandbox()
  if (process.getuid() === 0) own.prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
  const project = own.project({ ...GREETING, ...empty("closed.txt", "shut/a.txt") })
  for (const path of ["closed.txt", "shut"]) chmodSync(join(project, path), 0)
  await own.run(["index", project])
  expect(await reasonsOf(project, own)).toEqual({
    "closed.txt": "unreadable (EACCES)",
    shut: "unreadable folder (EACCES)",
  })
  for (const path of ["closed.txt", "shut"]) chmodSync(join(project, path), 0o700)
  expect(await reasonsOf(project, own)).toEqual({})
})

test("a parse that takes too long leaves its file searchable, and too many files is a clear error", async () => {
  await using own = new Sandbox({ CAIRN_PARSE_TIMEOUT_MS: "0", CAIRN_MAX_FILES: "3" })
  const project = own.project({ "slow.ts": "export const a = f(1)\n".repeat(5000) })
  await own.run(["index", project])
  expect((await reasonsOf(project, own))["slow.ts"]).toContain("parseTimeoutMs")
  expect((await own.api("search_code", { project, pattern: "f(1)" })).total).toBe(5000)
  const { status, stderr } = await own.run(["index", own.project(empty("a", "b", "c", "d"), "many")])
  expect([status, stderr]).toEqual([2, expect.stringContaining("more than 3 files")])
})

test("secrets are neither stored nor served, tracked or not", async () => {
  const key = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem" })
  const material = key.split("\n")[1].slice(-20)
  const secrets = [
    ".env",
    ".env.local",
    "api/.env.production",
    "prod.env",
    ".envrc",
    ".aws/credentials",
    ".npmrc",
    "id_ed25519",
    "secrets.yaml",
  ]
  const project = sandbox.repository(
    {
      ...Object.fromEntries(secrets.map((path) => [path, "TOKEN: hunter2\n"])),
      ".env.example": "TOKEN=changeme\n",
      "tls/server.pem": key,
      "account.json": JSON.stringify({ private_key: key }),
      "keys.ts": `export const KEY = \`${key}\`\nexport function after() {}\n`,
      "secrets.py": 'HEADER = "-----BEGIN PRIVATE KEY-----"\n',
    },
    "secrets",
  )
  expect(await filesOf(project)).toEqual(expect.arrayContaining([".env.example", "keys.ts", "secrets.py"]))
  expect(Object.keys(await reasonsOf(project))).toEqual(expect.arrayContaining([...secrets, "tls/server.pem"]))
  for (const path of [".env", "tls/server.pem"])
    expect((await sandbox.api("get_code_snippet", { project, targets: [path] })).error.message).toContain("secrets")
  expect((await sandbox.api("search_graph", { project, query: "after" })).symbols[0].line).toBe(
    key.split("\n").length + 1,
  )
  using db = new Database(indexFile(sandbox.home, "secrets"), { readonly: true })
  const stored =
    db
      .query("SELECT text FROM chunks")
      .values()
      .map(([text]) => Bun.zstdDecompressSync(text))
      .join() + db.query("SELECT signature, doc FROM symbols").values()
  expect(["changeme", "hunter2", material].map((text) => stored.includes(text))).toEqual([true, false, false])

  expect((await sandbox.api("ingest_traces", { project, path: ".env" })).error.code).toBe("forbidden")
  sandbox.git(project, "rm", "secrets.yaml", "keys.ts")
  const impact = JSON.stringify(await sandbox.api("detect_changes", { project }))
  expect(["secrets.yaml", "hunter2", material].map((text) => impact.includes(text))).toEqual([true, false, false])
})
