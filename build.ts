import { rename } from "node:fs/promises"
import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import type { BunPlugin } from "bun"
import manifest from "./package.json"
import { Notices } from "./src/setup/licences/notices"
import { ownTarget } from "./src/setup/release/layout"
import type { CrossTarget } from "./src/setup/release/make"

const ROOT = import.meta.dir
const CACHE = join(ROOT, "node_modules/.cache/cairn")
const VERSION = process.env.CAIRN_BUILD_VERSION || manifest.version
const RELEASE_URL = (process.env.CAIRN_RELEASE_URL ?? "").replace(/\/+$/, "")

/** Leaves out the parts of Bun that cairn never calls. Its types do not know this option yet. */
const TRIM = { trim: true }

/** Grammars shrink about tenfold, and are unpacked on first use. */
const compressWasm: BunPlugin = {
  name: "compress-wasm",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, async ({ path }) => {
      const bytes = await Bun.file(path).bytes()
      const cached = Bun.file(join(CACHE, `${Bun.hash(bytes).toString(36)}.zst`))
      if (await cached.exists()) return { contents: await cached.bytes(), loader: "file" }
      const contents = Bun.zstdCompressSync(bytes, { level: 12 })
      await keep(cached.name!, contents).catch(() => undefined) // an installed package may be read-only
      return { contents, loader: "file" }
    })
  },
}

/**
 * A `*.prebuilt.ts` module runs here, and only the data that it exports goes into the binary.
 * Bun's macros cannot serve: it allows none under node_modules, where npm installs cairn.
 */
const prebuild: BunPlugin = {
  name: "prebuild",
  setup(build) {
    build.onLoad({ filter: /\.prebuilt\.ts$/ }, async ({ path }) => ({
      contents: `export default ${JSON.stringify((await import(path)).default)}`,
      loader: "js",
    }))
  },
}

/** Builds can run side by side, and none may find half a file. */
async function keep(path: string, contents: Uint8Array): Promise<void> {
  await Bun.write(`${path}.${process.pid}`, contents)
  await rename(`${path}.${process.pid}`, path)
}

/** Equal for two builds only if they are the same program. */
async function fingerprint(): Promise<string> {
  const hasher = new Bun.CryptoHasher("sha256").update(`${VERSION} ${Bun.version}`)
  const sources = await Array.fromAsync(new Bun.Glob("src/**").scan(ROOT))
  for (const path of [...sources.sort(), "package.json"])
    hasher.update(path).update(await Bun.file(join(ROOT, path)).bytes())
  return hasher.digest("hex").slice(0, 16)
}

/** Returns the licence notices that the binary holds. */
async function compile(outfile: string, cross?: CrossTarget): Promise<string> {
  const notices = await Notices.withDashboard()
  const stamps = {
    CAIRN_VERSION: VERSION,
    CAIRN_FINGERPRINT: await fingerprint(),
    CAIRN_DEFAULT_RELEASE_URL: RELEASE_URL,
    CAIRN_TARGET: cross?.target.replace(/^bun-/, "") ?? ownTarget(),
  }
  await Bun.build({
    entrypoints: [join(ROOT, "src/main.ts")],
    // A repository's own .env and bunfig.toml must never configure, or run code in, the binary.
    compile: { outfile, autoloadDotenv: false, autoloadBunfig: false, ...TRIM, ...cross },
    format: "esm",
    splitting: true,
    bytecode: true,
    minify: true,
    plugins: [notices, compressWasm, prebuild],
    define: Object.fromEntries(Object.entries(stamps).map(([name, value]) => [name, JSON.stringify(value)])),
  })
  return notices.text
}

const { values } = parseArgs({
  options: {
    outfile: { type: "string", default: join(ROOT, "dist/cairn") },
    release: { type: "boolean" },
    outdir: { type: "string", default: join(ROOT, "dist/release") },
    target: { type: "string", multiple: true },
  },
})
if (values.release) {
  const { makeRelease } = await import("./src/setup/release/make")
  const plan = { root: ROOT, cache: CACHE, out: resolve(values.outdir), version: VERSION, releaseUrl: RELEASE_URL }
  await makeRelease({ ...plan, compile }, values.target)
} else {
  await compile(values.outfile)
}
