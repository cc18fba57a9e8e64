import { afterAll } from "bun:test"
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"

export const ROOT = join(import.meta.dir, "../..")
export const BINARY = join(ROOT, "dist/cairn")

/** A scratch user with a data folder and a port of its own. Disposing of it stops its daemon. */
export class Sandbox {
  dir = realpathSync(mkdtempSync(join(tmpdir(), "cairn-test-")))
  user = join(this.dir, "user")
  home = join(this.dir, "data")
  binary = BINARY
  /** What stops its daemon at the end, whatever a test has done to `binary`. */
  stopper = BINARY
  /** A command to run the binary under. */
  prefix = []
  env

  /** A variable that is set to undefined is left out. */
  constructor(env = {}) {
    mkdirSync(this.user)
    const { PATH, CAIRN_WATCH } = process.env
    this.env = {
      PATH,
      ...(CAIRN_WATCH && { CAIRN_WATCH }),
      HOME: this.user,
      CAIRN_HOME: this.home,
      CAIRN_PORT: "0",
      ...env,
    }
  }

  /** One for all the tests of a file, or of a `describe`. */
  static shared(env = {}) {
    const sandbox = new Sandbox(env)
    afterAll(() => sandbox[Symbol.asyncDispose]())
    return sandbox
  }

  /** Makes a folder with these files, and returns its path. */
  project(files, name = "project") {
    const root = join(this.dir, name)
    mkdirSync(root, { recursive: true })
    writeFiles(root, files)
    return root
  }

  spawn(args, { env = {}, binary = this.binary, prefix = this.prefix, ...options } = {}) {
    const variables = Object.entries({ ...this.env, ...env }).filter(([, value]) => value !== undefined)
    return Bun.spawn([...prefix, binary, ...args], {
      cwd: this.dir,
      stdin: "ignore",
      stdout: "pipe",
      stderr: "pipe",
      ...options,
      env: Object.fromEntries(variables),
    })
  }

  async run(args, options = {}) {
    const child = this.spawn(args, options)
    const [stdout, stderr, status] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited])
    return { stdout, stderr, status }
  }

  /** A tool's text answer, through the CLI. */
  async text(tool, args, options = {}) {
    return (await this.run(["call", tool, JSON.stringify(args)], options)).stdout
  }

  /** A tool's JSON answer, through the CLI. */
  async call(tool, args, options = {}) {
    return JSON.parse(await this.text(tool, { ...args, format: "json" }, options))
  }

  get daemon() {
    return JSON.parse(readFileSync(join(this.home, "daemon.json"), "utf8"))
  }

  get token() {
    return readFileSync(join(this.home, "token"), "utf8").trim()
  }

  /** A request to the running daemon, with the owner's token unless `headers` has another. */
  fetch(path, { headers = {}, ...init } = {}) {
    return fetch(`http://127.0.0.1:${this.daemon.port}${path}`, {
      ...init,
      proxy: false,
      headers: { authorization: `Bearer ${this.token}`, ...headers },
    })
  }

  /** A tool's JSON answer from the running daemon, which is much quicker than `call`. */
  async api(tool, args, init = {}) {
    return (await this.fetch(`/api/tools/${tool}`, { method: "POST", body: JSON.stringify(args), ...init })).json()
  }

  git(root, ...args) {
    const identity = [
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "init.defaultBranch=main",
      "-c",
      "protocol.file.allow=always",
    ]
    const done = Bun.spawnSync(["git", ...identity, ...args], {
      cwd: root,
      env: { PATH: this.env.PATH, HOME: this.user },
    })
    if (!done.success) throw new Error(`git ${args.join(" ")}: ${done.stderr}`)
    return done.stdout.toString().trim()
  }

  /** Like `project`, with the files committed. */
  repository(files, name = "project") {
    const root = this.project(files, name)
    for (const args of [["init"], ["add", "-A"], ["commit", "-m", "start"]]) this.git(root, ...args)
    return root
  }

  async [Symbol.asyncDispose]() {
    await this.run(["daemon", "stop"], { binary: this.stopper })
    const log = await Bun.file(join(this.home, "daemon.log"))
      .text()
      .catch(() => "")
    rmSync(this.dir, { recursive: true, force: true })
    // cairn survives its own bugs, and a test must not.
    if (/^\S+ bug: /m.test(log)) throw new Error(`cairn logged a bug:\n${log}`)
  }
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
}

/** Polls until `observe` gives something truthy, and returns that. */
export async function until(observe, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await Bun.sleep(10)) {
    const seen = await observe()
    if (seen) return seen
  }
  throw new Error(`never happened: ${observe}`)
}

/** For `test.skipIf`: whether any of these system tools is absent. */
export function lacks(...tools) {
  return tools.some((tool) => !Bun.which(tool))
}

/** `count` small TypeScript modules, each calling the one before it. */
export function chainOfModules(count, tag = "") {
  const source = (at) =>
    `import { step${at - 1} } from "./m${at - 1}"\nexport function step${at}() {\n  return step${at - 1}() // ${tag}\n}\n`
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/m${at}.ts`, source(at)]))
}

export const GREETING = {
  "src/greet.ts": "/** Says hello. */\nexport function greet(name: string) {\n  return 'hello ' + name\n}\n",
  "src/main.ts": 'import { greet } from "./greet"\n\nexport function main() {\n  greet("world")\n}\n',
}

/** `CAIRN_WATCH=sweep npm test` takes the path of a system without inotify. */
export const isSwept = process.platform !== "linux" || process.env.CAIRN_WATCH === "sweep"

/** For `^(a+)+\1b$`. The engine soon gives up on each line, so it takes many to keep it busy. */
export const SLOW_TO_SEARCH = { "slow.txt": `${"a".repeat(60)}!\n`.repeat(14_000) }
