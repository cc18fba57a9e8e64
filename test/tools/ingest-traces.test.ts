import { beforeAll, expect, test } from "bun:test"
import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { lacks, Sandbox, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()
const project = sandbox.project({
  "main.js": `const handlers = new Map()
function spin() { for (const end = process.hrtime.bigint() + 300000000n; process.hrtime.bigint() < end; ); }
function dispatch(name) { return [name].map(handlers.get(name)).length }
function main() { handlers.set("go", spin); return dispatch("go") + 1 }
main()
`,
  "app/jobs.py": "def run(job):\n    job()\n\ndef work():\n    pass\n",
  "srv/server.go":
    "package srv\ntype Server struct{ hook func() }\nfunc (s *Server) Serve() { s.hook() }\nfunc Hook() {}\n",
})
beforeAll(() => sandbox.run(["index", project]))

const ingest = (args) => sandbox.api("ingest_traces", { project, ...args })
const callers = async (symbol) =>
  (await sandbox.api("trace_path", { project, symbol })).edges.map(
    ({ from, confidence }) => `${from.name} ${confidence}`,
  )
const FOLDED = "<module> (app/jobs.py:9);run (/srv/app/jobs.py:2);_call (threading.py:5);work (jobs.py:5) 12\n"

test.skipIf(lacks("node"))(
  "a real profile adds a call through a callback, which outlasts edits and rebuilds",
  async () => {
    const path = join(project, "run.cpuprofile")
    const flags = ["--cpu-prof", `--cpu-prof-dir=${project}`, "--cpu-prof-name=run.cpuprofile"]
    expect(await Bun.spawn(["node", ...flags, join(project, "main.js")]).exited).toBe(0)
    expect(await callers("spin")).toEqual([])
    expect((await ingest({ path: "../elsewhere.cpuprofile" })).error.code).toBe("forbidden")
    const first = await ingest({ path, idempotency_key: "run" })
    expect(first.unmatchedFrames).toBeGreaterThan(0)
    expect(await callers("spin")).toEqual(["dispatch observed"])
    expect(await callers("dispatch")).toEqual(["main certain"])

    rmSync(path)
    writeFiles(project, { "main.js": `\n\n${readFileSync(join(project, "main.js"), "utf8")}` })
    await sandbox.run(["index", "--full", project])
    expect((await sandbox.api("trace_path", { project, symbol: "main", to: "spin" })).total).toBe(2)
    expect(await ingest({ path, idempotency_key: "run" })).toMatchObject({ replayed: true, added: first.added })
  },
)

test("reads folded stacks of py-spy and perf, and adds up samples", async () => {
  const content = `${FOLDED}app;example.com/x/srv.(*Server).Serve;example.com/x/srv.Hook+0x1f;other.Hook 3\n`
  expect(await ingest({ content, replace: true })).toMatchObject({ frames: 8, unmatchedFrames: 3, calls: 2, stored: 2 })
  expect(await callers("Hook")).toEqual(["Serve observed"])
  expect(await ingest({ content: FOLDED })).toMatchObject({ added: 0, stored: 2 })
  const { edges } = await sandbox.api("trace_path", { project, symbol: "run", relation: "callees" })
  expect(edges).toMatchObject([{ to: { name: "work" }, confidence: "observed", samples: 24 }])
})

test.each([
  `${FOLDED}no count here`,
  '{"nodes": [',
  '{"nodes": []}',
  JSON.stringify({ nodes: [{ id: 1, callFrame: { functionName: "a", lineNumber: 0 }, children: [1] }] }),
])("a malformed profile changes nothing: %j", async (content) => {
  await ingest({ content: FOLDED })
  expect((await ingest({ content, replace: true })).error.code).toBe("invalid_argument")
  expect(await callers("work")).toEqual(["run observed"])
})
