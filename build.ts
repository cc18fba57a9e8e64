import { join } from "node:path"
import { parseArgs } from "node:util"
import type { BunPlugin } from "bun"
import manifest from "./package.json"

const ROOT = import.meta.dir
const CACHE = join(ROOT, "node_modules/.cache/cairn")

/** Grammars shrink about tenfold, and are unpacked on first use. */
const compressWasm: BunPlugin = {
  name: "compress-wasm",
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, async ({ path }) => {
      const bytes = await Bun.file(path).bytes()
      const cached = Bun.file(join(CACHE, `${Bun.hash(bytes).toString(36)}.zst`))
      if (await cached.exists()) return { contents: await cached.bytes(), loader: "file" }
      const contents = Bun.zstdCompressSync(bytes, { level: 12 })
      await Bun.write(cached, contents)
      return { contents, loader: "file" }
    })
  },
}

/** Equal for two builds only if they are the same program. */
async function fingerprint(version: string): Promise<string> {
  const hasher = new Bun.CryptoHasher("sha256").update(`${version} ${Bun.version}`)
  const sources = await Array.fromAsync(new Bun.Glob("src/**").scan(ROOT))
  for (const path of [...sources.sort(), "package.json"])
    hasher.update(path).update(await Bun.file(join(ROOT, path)).bytes())
  return hasher.digest("hex").slice(0, 16)
}

const { values } = parseArgs({ options: { outfile: { type: "string", default: join(ROOT, "dist/cairn") } } })
const version = process.env.CAIRN_BUILD_VERSION || manifest.version
await Bun.build({
  entrypoints: [join(ROOT, "src/main.ts")],
  // A repository's own .env and bunfig.toml must never configure, or run code in, the binary.
  compile: { outfile: values.outfile, autoloadDotenv: false, autoloadBunfig: false },
  format: "esm",
  splitting: true,
  bytecode: true,
  minify: true,
  plugins: [compressWasm],
  define: { CAIRN_VERSION: JSON.stringify(version), CAIRN_FINGERPRINT: JSON.stringify(await fingerprint(version)) },
})
