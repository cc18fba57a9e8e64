// The text of `cairn licences`, made while the binary is built. Only `build.ts` imports this.

import { readFileSync } from "node:fs"
import { join, resolve } from "node:path"
import type { BunPlugin } from "bun"
import { heldText, type Work, worksIn } from "./packages"

const SOURCE = resolve(import.meta.dir, "../..")
const RULE = "=".repeat(80)

/** Notes every file that the bundler loads, and then puts their notices in the place of `embedded.ts`. */
export class Notices implements BunPlugin {
  readonly name = "notices"
  text = ""

  private constructor(private readonly files: string[]) {}

  /** The dashboard is bundled apart, and reaches the binary as a string. */
  static async withDashboard(): Promise<Notices> {
    const { metafile } = await Bun.build({ entrypoints: [join(SOURCE, "web/browser/main.tsx")], metafile: true })
    return new Notices(Object.keys(metafile?.inputs ?? {}).map((path) => resolve(path)))
  }

  /** It must be the first plugin, or it would not see the files that others load. */
  readonly setup: BunPlugin["setup"] = (build) => {
    build.onLoad({ filter: /\/node_modules\// }, ({ path }) => void this.files.push(path))
    build.onLoad({ filter: /\/setup\/licences\/embedded\.ts$/ }, async ({ defer }) => {
      await defer()
      // Under npm, cairn's own files are in a node_modules too.
      this.text = render(worksIn(this.files.filter((path) => !path.startsWith(`${SOURCE}/`))))
      return { contents: this.text, loader: "text" }
    })
  }
}

function render(works: Work[]): string {
  const byText = Map.groupBy(works, ({ text }) => text.replaceAll("\r", "").trim())
  const sections = [
    section("cairn (MIT)", readFileSync(join(SOURCE, "../LICENSE"), "utf8")),
    section(`Bun ${Bun.version} (MIT, with parts under the LGPL)`, runtimeNotice()),
    ...[...byText].map(([text, alike]) =>
      section(alike.map(({ title, licence }) => `${title} (${licence})`).join("\n"), text),
    ),
    section("LGPL 2, for JavaScriptCore and WebKit", heldText("LGPL-2")),
    section("LGPL 2.1, for tinycc", heldText("LGPL-2.1")),
  ]
  return sections.join("\n")
}

function section(heading: string, text: string): string {
  return `${RULE}\n${heading}\n${RULE}\n\n${text.trimEnd()}\n`
}

function runtimeNotice(): string {
  const { webkit, tinycc } = process.versions
  return `This program contains the Bun runtime, which is under the MIT licence. Bun links
two libraries that are under the GNU LGPL, whose texts end this notice. cairn
changes neither. Their source, and Bun's with its patches to tinycc, at the
commits in this program:

  JavaScriptCore and WebKit  https://github.com/oven-sh/WebKit
                             ${webkit}
  tinycc                     https://github.com/oven-sh/tinycc
                             ${tinycc}
  Bun                        https://github.com/oven-sh/bun
                             ${Bun.revision}

You may change those libraries, relink cairn with them, and reverse engineer it
to debug your changes. To relink:

  1. Check out Bun at that commit, and clone WebKit into its vendor/WebKit.
  2. There, run \`bun sync-webkit-source\`, make your changes, and run
     \`bun run build:local\`. For tinycc, name your copy in
     scripts/build/deps/tinycc.ts first.
  3. In the source of this version of cairn, which is published with each
     release, run \`npm run deps:fresh\`, and then \`YOUR_BUN build.ts\`.
     dist/cairn then holds your runtime.

Bun links further libraries under permissive licences, among them BoringSSL,
brotli, c-ares, ICU, libarchive, libdeflate, lol-html, mimalloc, simdutf, SQLite,
uWebSockets, zlib-ng and zstd. Its makers list them all, with their licences, in
https://github.com/oven-sh/bun/blob/${Bun.revision}/LICENSE.md`
}
