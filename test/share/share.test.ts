import { Database } from "bun:sqlite"
import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { randomBytes } from "node:crypto"
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { S3Bucket } from "../../src/indexer/share/s3-bucket"
import { chainOfModules, GREETING, Sandbox, writeFiles } from "../support/sandbox"
import { startS3, WEED } from "./s3-server"

const FILES = { ...GREETING, ...chainOfModules(5), ".gitignore": "*.log\n", ".env": "TOKEN=committed-secret\n" }

function commit(sandbox, root, files) {
  writeFiles(root, files)
  sandbox.git(root, "add", "-Af", "--", ...Object.keys(files))
  sandbox.git(root, "commit", "-m", "more")
  return sandbox.git(root, "rev-parse", "HEAD")
}

function clone(sandbox, origin, name) {
  sandbox.git(sandbox.dir, "clone", origin, name)
  return join(sandbox.dir, name)
}

const share = async (sandbox, ...args) => JSON.parse((await sandbox.run(["share", ...args, "--json"])).stdout)
const contentOf = (sandbox, project) =>
  Promise.all(
    ["symbols", "calls"].map(async (kind) => (await sandbox.run(["export", kind, "--project", project])).stdout),
  )

describe("a folder store", () => {
  const sandbox = Sandbox.shared()
  const store = join(sandbox.dir, "store")
  sandbox.env.CAIRN_SHARE_URL = `file://${store}`
  const stored = (ending) =>
    readdirSync(store, { recursive: true })
      .filter((path) => path.endsWith(ending))
      .map((path) => join(store, path))
  const origin = sandbox.repository(FILES, "origin")
  const pushed = commit(sandbox, origin, { "kept.log": "tracked though ignored\n" })

  test("a first question builds here while the store is empty, and says why", async () => {
    writeFiles(origin, { "src/draft.ts": "export function untrackedPlan() {}\n", "src/m1.ts": "uncommittedEdit()\n" })
    expect(await sandbox.text("search_graph", { project: origin, query: "untrackedPlan" })).toMatch(
      /draft\.ts[\s\S]*Built here, since .* has no index/,
    )
  })

  test("only committed content travels, even when two push at once", async () => {
    const pushes = await Promise.all([share(sandbox, "push", origin), share(sandbox, "push", origin)])
    expect(pushes.map((push) => push.commit)).toEqual([pushed, pushed])
    expect((await share(sandbox, "list")).indexes).toMatchObject([{ commit: pushed, usable: true }])
    const bytes = Bun.zstdDecompressSync(readFileSync(stored(".zst")[0]))
    for (const secret of ["untrackedPlan", "draft.ts", "uncommittedEdit", sandbox.dir, "cairn-push"])
      expect(bytes.includes(secret)).toBe(false)
    writeFileSync(join(sandbox.dir, "unpacked.db"), bytes)
    using db = new Database(join(sandbox.dir, "unpacked.db"))
    const texts = db
      .query("SELECT text FROM chunks")
      .values()
      .map(([text]) => Bun.zstdDecompressSync(text))
    expect(texts.join("")).toContain("tracked though ignored")
    expect(texts.join("")).not.toMatch(/committed-secret|untrackedPlan|uncommittedEdit/)
    expect(db.query("PRAGMA freelist_count").values()).toEqual([[0]])
  })

  test("a pull takes the nearest ancestor, parses the difference, and equals a clean build", async () => {
    const root = clone(sandbox, origin, "laptop")
    commit(sandbox, root, { "src/greet.ts": "export function greet() {\n  wave()\n}\nfunction wave() {}\n" })
    writeFiles(root, { "src/new.ts": 'import { greet } from "./greet"\ngreet()\n' })
    expect(await share(sandbox, "pull", root)).toEqual({ commit: pushed, parsedFiles: 2 })
    const pulled = await contentOf(sandbox, root)
    await sandbox.run(["index", "--full", root])
    expect(pulled).toEqual(await contentOf(sandbox, root))
  })

  test("a first question pulls by itself", async () => {
    const answer = await sandbox.call("trace_path", { project: clone(sandbox, origin, "agent"), symbol: "greet" })
    expect(answer).toMatchObject({ total: 1 })
    expect(readFileSync(join(sandbox.home, "daemon.log"), "utf8")).toContain(
      `agent: started from the team's index of ${pushed}`,
    )
  })

  test("other settings do not take the index", async () => {
    await using other = new Sandbox({ CAIRN_SHARE_URL: `file://${store}`, CAIRN_MAX_PARSE_BYTES: "999" })
    expect((await other.run(["share", "pull", origin])).stderr).toContain(
      "has no index for this build of cairn with these settings",
    )
  })

  test("a damaged or foreign object is refused, and the local index is untouched", async () => {
    const project = join(sandbox.dir, "agent")
    const snapshot = async () => (await sandbox.api("search_code", { project, pattern: "greet" })).snapshot
    const before = await snapshot()
    const [manifestPath] = stored(".json")
    const manifest = JSON.parse(readFileSync(manifestPath, "utf8"))
    const pathOf = ({ sha256 }) => manifestPath.replace(".json", `-${sha256}.db.zst`)
    const sound = readFileSync(pathOf(manifest))
    const refusal = async (packed, changes = {}) => {
      writeFileSync(pathOf({ ...manifest, ...changes }), packed)
      writeFileSync(manifestPath, JSON.stringify({ ...manifest, ...changes }))
      const { status, stderr } = await sandbox.run(["share", "pull", project])
      return `${status} ${stderr.match(/damaged or foreign: ([^;]*)/)?.[1] ?? stderr}`
    }
    const vouchedFor = (bytes) => {
      const packed = Bun.zstdCompressSync(bytes)
      return refusal(packed, {
        sha256: Bun.SHA256.hash(packed, "hex"),
        packedBytes: packed.length,
        indexBytes: bytes.length,
      })
    }
    using withTrigger = new Database(join(sandbox.dir, "unpacked.db"))
    withTrigger.run("CREATE TRIGGER extra AFTER UPDATE ON files BEGIN SELECT 1; END")
    expect(await refusal(Bun.zstdCompressSync("other"))).toBe("2 its checksum is wrong")
    expect(await refusal(sound.subarray(0, 200))).toMatch(/^2 (it cannot be unpacked|its checksum is wrong)$/)
    expect(await refusal(sound, { indexBytes: 100 })).toBe("2 it is larger than its manifest says")
    expect(await refusal(sound, { version: 2 })).toBe("2 its manifest is not one that this cairn wrote")
    expect(await vouchedFor(Buffer.from("no database".repeat(100)))).toBe("2 it is no index")
    expect(await vouchedFor(withTrigger.serialize())).toBe("2 its schema is not cairn's")
    expect(await snapshot()).toBe(before)
    expect((await sandbox.api("index_status", { project })).watch.failure).toBeUndefined()
  })

  test("prune keeps the newest, a push in progress, and what is not cairn's", async () => {
    const newest = commit(sandbox, origin, { "a.txt": "a" })
    await share(sandbox, "push", origin)
    const unfinished = (digit) =>
      stored(".json")[0].replace(/\w+\.json$/, `${digit.repeat(40)}-${digit.repeat(64)}.db.zst`)
    for (const path of [unfinished("a"), unfinished("b"), join(store, "notes.txt")]) writeFileSync(path, "x")
    for (const path of [unfinished("a"), join(store, "notes.txt")]) utimesSync(path, 1, 1)
    expect(await share(sandbox, "prune", "--keep", "1")).toMatchObject({ removed: [pushed], kept: 1 })
    expect((await share(sandbox, "list")).indexes.map((index) => index.commit)).toEqual([newest])
    expect(stored(".zst").filter((path) => !path.includes(pushed)).length).toBe(2)
    expect([stored(unfinished("b").slice(-80)).length, stored("notes.txt").length]).toEqual([1, 1])
  })
})

test("a store that never answers costs a first question only its time limit", async () => {
  const silent = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } })
  const keys = {
    AWS_ACCESS_KEY_ID: "id",
    AWS_SECRET_ACCESS_KEY: "secret",
    AWS_ENDPOINT_URL: `http://127.0.0.1:${silent.port}`,
  }
  await using sandbox = new Sandbox({ ...keys, CAIRN_SHARE_URL: "s3://team/x", CAIRN_SHARE_TIMEOUT_MS: "200" })
  const answer = await sandbox.call("search_graph", { project: sandbox.repository(GREETING), query: "greet" })
  silent.stop(true)
  expect(answer).toMatchObject({ total: 1, notPulled: expect.stringContaining("too slow") })
})

test("a password in the store's URL is refused, and not repeated", async () => {
  await using sandbox = new Sandbox()
  const { stderr } = await sandbox.run(["config", "set", "shareUrl", "s3://id:hunter2@team/x"])
  expect(stderr).toContain("without credentials")
  expect(stderr).not.toContain("hunter2")
})

if (!WEED) console.warn("skipping the tests on S3: install seaweedfs, or name its `weed` in CAIRN_TEST_WEED")

describe.skipIf(!WEED)("an S3 store", () => {
  const s3 = {}
  beforeAll(async () => Object.assign(s3, await startS3()))
  afterAll(() => s3.stop?.())
  const sandboxOf = (env = {}) => new Sandbox({ ...s3.env, CAIRN_SHARE_URL: "s3://team/cairn/shop", ...env })

  test("push, list, pull and prune, with the credentials of the command and not of the daemon", async () => {
    await using sandbox = sandboxOf()
    await sandbox.run(["daemon", "start"], { env: { CAIRN_SHARE_URL: undefined, AWS_SECRET_ACCESS_KEY: undefined } })
    const origin = sandbox.repository(FILES)
    const { commit: pushed } = await share(sandbox, "push", origin)
    expect(await share(sandbox, "pull", clone(sandbox, origin, "laptop"))).toEqual({ commit: pushed, parsedFiles: 0 })
    expect(await share(sandbox, "prune", "--keep", "0")).toMatchObject({ removed: [pushed] })
    expect(await share(sandbox, "list")).toEqual({ indexes: [] })
  })

  test("wrong credentials are named as such, and appear nowhere", async () => {
    await using sandbox = sandboxOf({ AWS_SECRET_ACCESS_KEY: "wrong-secret" })
    const text = await sandbox.text("search_graph", { project: sandbox.repository(GREETING), query: "greet" })
    expect(text).toContain("check AWS_ACCESS_KEY_ID")
    expect(text + readFileSync(join(sandbox.home, "daemon.log"), "utf8")).not.toMatch(/wrong-secret|team-key-id/)
  })

  test("a large object goes in parts, and a long list in pages", async () => {
    const {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
    } = s3.env
    const bucket = new S3Bucket({
      prefix: "many/",
      options: { bucket: "team", endpoint, accessKeyId, secretAccessKey },
    })
    const large = randomBytes(17 * 1024 * 1024)
    await bucket.write("large", new Blob([large]), () => {})
    expect((await s3.client.stat("many/large")).etag).toMatch(/-3"?$/)
    expect(Buffer.concat(await Array.fromAsync(bucket.read("large"))).equals(large)).toBe(true)
    const keys = Array.from({ length: 1000 }, (_, at) => `many/${at}`)
    while (keys.length > 0) await Promise.all(keys.splice(0, 20).map((key) => s3.client.write(key, "")))
    expect((await Array.fromAsync(bucket.list(""))).map(({ length }) => length)).toEqual([1000, 1])
  })
})
