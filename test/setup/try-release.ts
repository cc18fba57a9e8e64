// Tries one target of a built release as a user would: an earlier build indexes a project, answers, takes in an edit,
// and updates itself to the release under a busy agent. A Linux arm64 target runs under qemu-user on an x64 machine.

import { deepEqual, equal, ok } from "node:assert/strict"
import { copyFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { pathToFileURL } from "node:url"
import { parseArgs } from "node:util"
import { unpackProgram } from "../../src/setup/release/archive"
import { archiveName, LATEST, MANIFEST, ownTarget, versionFolder } from "../../src/setup/release/layout"
import { privateNamespaces } from "../support/processes"
import { GREETING, ROOT, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const EARLIER = "0.0.1"
/** Emulated code is slow, which must not count as a stale answer or a parser that hangs. */
const PATIENT = { CAIRN_FRESH_WAIT_MS: "120000", CAIRN_PARSE_TIMEOUT_MS: "120000" }
/** Bytes 18 and 19 of an ELF file name its processor. */
const ARM64_FORMAT = String.raw`:arm64:M:18:\xb7\x00::${Bun.which("qemu-aarch64")}:`
const FORMATS = "/proc/sys/fs/binfmt_misc"

const { values: options } = parseArgs({
  options: {
    target: { type: "string", default: ownTarget() },
    outdir: { type: "string", default: join(ROOT, "dist/release") },
    from: { type: "string" },
  },
})
const release = resolve(options.outdir)
const { version } = await Bun.file(join(release, LATEST, MANIFEST)).json()

// cairn starts copies of itself, so the kernel must know the emulator. Since Linux 6.7 a user namespace can have its own.
const isEmulated = options.target.startsWith("linux-arm64") && process.arch !== "arm64"
using namespaces = isEmulated
  ? await privateNamespaces(`mount -t binfmt_misc none ${FORMATS} && printf %s '${ARM64_FORMAT}' > ${FORMATS}/register`)
  : undefined
await using sandbox = new Sandbox({
  ...PATIENT,
  CAIRN_RELEASE_URL: pathToFileURL(release).href,
  QEMU_LD_PREFIX: "/usr/aarch64-linux-gnu",
  LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH,
})
sandbox.binary = join(sandbox.project({}, "bin"), "cairn")
sandbox.stopper = sandbox.binary
const cwd = sandbox.project(GREETING)
if (namespaces) sandbox.prefix = [...namespaces.prefix, "env", "-C", cwd]

await installEarlier()
await cairn("index", cwd)
{
  await using agent = new StdioClient(sandbox, { cwd })
  await checkAnswers(agent, "before.ts")
  const calls = await whileAsking(agent, () => cairn("self-update", "--version", version))
  equal(await cairn("--version"), `cairn ${version}`)
  equal(JSON.parse(await cairn("daemon", "status", "--json")).version, version)
  await cairn("index", cwd)
  await checkAnswers(agent, "after.ts")
  console.log(`${options.target}: indexed, answered, took in edits, and updated under ${calls} calls, none failed`)
}

async function installEarlier() {
  if (options.from) return copyFileSync(options.from, sandbox.binary)
  const outdir = join(sandbox.dir, "earlier")
  await Bun.$`${process.execPath} build.ts --release --target ${options.target} --outdir ${outdir}`
    .cwd(ROOT)
    .env({ ...process.env, CAIRN_BUILD_VERSION: EARLIER, ZIPOPT: "-0" })
  await unpackProgram(join(outdir, versionFolder(EARLIER), archiveName(options.target)), "cairn", sandbox.binary)
}

async function cairn(...args) {
  const { stdout, stderr, status } = await sandbox.run(args, { cwd })
  equal(status, 0, `cairn ${args.join(" ")}: ${stderr}`)
  return stdout.trim()
}

async function checkAnswers(agent, newFile) {
  const callers = async () => {
    const answer = await agent.call("trace_path", { symbol: "greet" })
    ok(answer.edges, JSON.stringify(answer))
    return answer.edges.map(({ file }) => file).sort()
  }
  const before = await callers()
  writeFiles(cwd, { [newFile]: 'import { greet } from "./src/greet"\nexport const run = () => greet("you")\n' })
  deepEqual(await callers(), [...before, newFile].sort())
  equal(before.at(-1), "src/main.ts")
}

/** Returns how many calls were made during the work, and just after it. */
async function whileAsking(agent, work) {
  const answers = []
  let isBusy = true
  const asking = (async () => {
    for (; isBusy; await Bun.sleep(20)) answers.push(await agent.call("search_code", { pattern: "Says hello" }))
  })()
  try {
    await work()
    const asked = answers.length
    await until(() => answers.length > asked + 20)
  } finally {
    isBusy = false
    await asking
  }
  deepEqual(
    answers.filter(({ total }) => total !== 1),
    [],
  )
  return answers.length
}
