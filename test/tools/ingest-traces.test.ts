import { beforeAll, expect, test } from "bun:test"
import { readdirSync, readFileSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { indexFile } from "../support/processes"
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

test.each([
  ["binary", Buffer.alloc(300)],
  ["empty", ""],
  ["of another program", "total 48\n"],
])("a file that is %s replaces nothing", async (_, bytes) => {
  await ingest({ content: FOLDED })
  writeFiles(project, { "wrong.out": bytes })
  expect((await ingest({ path: "wrong.out", replace: true })).error.code).toBe("invalid_argument")
  expect(await callers("work")).toEqual(["run observed"])
})

test.each([
  ["cut short", '{"version": 1, "ca'],
  ["zeros", Buffer.alloc(64)],
  ["of another shape", '{"version": 1, "calls": [null]}'],
])("traces that are %s are named, take no other caller away, and are never overwritten", async (_, damaged) => {
  const folder = dirname(indexFile(sandbox.home))
  writeFiles(folder, { "traces.json": damaged })
  expect(await callers("dispatch")).toEqual(["main certain"])
  expect(await sandbox.run(["doctor"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("traces.json is damaged"),
  })
  expect((await ingest({ content: FOLDED })).error.message).toContain("--replace")
  expect(await ingest({ content: FOLDED, replace: true })).toMatchObject({ stored: 1 })
  const copies = readdirSync(folder).filter((name) => name.startsWith("traces.json.damaged"))
  expect(readFileSync(join(folder, copies.sort().at(-1)))).toEqual(Buffer.from(damaged))
})

test("frames of Rust and C++ find their functions, among namesakes too", async () => {
  const native = sandbox.project(
    {
      "Cargo.toml": '[package]\nname = "big-kiln"\n',
      "src/main.rs": `struct Pot<T>(T);
impl<T> std::fmt::Display for Pot<T> { fn fmt(&self) {} }
impl<T> std::fmt::Debug for Pot<T> { fn fmt(&self) {} }
trait Heat { fn heat(&self); fn warm(&self) {} }
impl Heat for [u8; 4] { fn heat(&self) {} }
fn run() {}
`,
      "src/fmt.rs": "pub fn write() {}\n",
      "oven.h":
        "namespace ns {\nstruct Oven {\n  void fire(int a);\n  void fire(int a, int b);\n  bool operator<(int) const { return 1; }\n};\n}\n",
      "oven.cc":
        '#include "oven.h"\nvoid ns::Oven::fire(int a) {}\nvoid ns::Oven::fire(int a, int b) {}\nvoid cool(int) {}\nvoid cool(char) {}\n',
    },
    "native",
  )
  const stacks = [
    "big_kiln::run::h0123456789abcdef;big_kiln::run::{{closure}};core::fmt::write;<big_kiln::Pot<T> as core::fmt::Debug>::fmt 1",
    "big_kiln::run;<[u8; 4] as big_kiln::Heat>::warm;<[u8; 4] as big_kiln::Heat>::heat 2",
    "ns::Oven::fire(std::map<int, int> const&, int);ns::Oven::operator<(int) const 3",
    "ns::Oven::fire(int);cool(int);ns::Oven::operator<(int) const 4",
  ]
  const ingested = await sandbox.api("ingest_traces", { project: native, content: stacks.join("\r\n") })
  expect(ingested).toMatchObject({ calls: 4, unmatchedExamples: ["core::fmt::write", "cool(int)"] })
  const callees = async (symbol) =>
    (await sandbox.api("trace_path", { project: native, symbol, relation: "callees" })).edges
      .map(({ to }) => `${to.name}:${to.line}`)
      .sort()
  expect([await callees("run"), await callees("warm"), await callees("oven.cc:3")]).toEqual([
    ["fmt:3", "warm:4"],
    ["heat:5"],
    ["operator<:5"],
  ])
})
