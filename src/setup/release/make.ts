import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { runProgram } from "../programs"
import { packFiles, unpackProgram } from "./archive"
import { bundleManifest, bundleName, packBundle, renderServerJson } from "./catalogs"
import { renderFormula } from "./formula"
import * as layout from "./layout"

export interface CrossTarget {
  target: Bun.Build.CompileTarget
  executablePath: string
}

export interface ReleasePlan {
  root: string
  cache: string
  /** It is laid out as a release address is, so any static server can serve it. */
  out: string
  version: string
  releaseUrl: string
  /** Returns the licence notices of what it bundled. */
  compile(outfile: string, cross?: CrossTarget): Promise<string>
}

const SLOW_STEP_MS = 600_000

/** Only `build.ts` imports this: it is no part of the binary. */
export async function makeRelease(plan: ReleasePlan, names: readonly string[] = layout.TARGETS): Promise<void> {
  const { root, out, version } = plan
  const targets = layout.TARGETS.filter((target) => names.includes(target))
  if (targets.length < new Set(names).size) throw new Error(`--target must be among ${layout.TARGETS.join(", ")}`)
  if (!layout.VERSION_PATTERN.test(version)) throw new Error(`"${version}" is not a version such as 1.2.3`)
  const folder = join(out, layout.versionFolder(version))
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  const manifest: layout.Manifest = { format: 1, version, archives: {} }
  for (const target of targets) {
    const file = layout.archiveName(target)
    await makeArchive(plan, target, join(folder, file))
    const bytes = await Bun.file(join(folder, file)).bytes()
    manifest.archives[target] = { file, sha256: Bun.CryptoHasher.hash("sha256", bytes, "hex"), bytes: bytes.length }
    console.error(`${file}  ${Math.round(bytes.length / 1e6)} MB`)
  }
  const address = plan.releaseUrl || pathToFileURL(out).href
  const bundles = new Map<string, string>()
  for (const file of targets.map(bundleName)) {
    const sha256 = Bun.CryptoHasher.hash("sha256", await Bun.file(join(folder, file)).bytes(), "hex")
    bundles.set(`${address}/${layout.versionFolder(version)}/${file}`, sha256)
  }
  const installer = await Bun.file(join(root, "install.sh")).text()
  const entryPoints = {
    [layout.MANIFEST]: `${JSON.stringify(manifest, null, 2)}\n`,
    "install.sh": installer.replace(/^( *default_release_url=)''$/m, (_, start) => `${start}'${address}'`),
  }
  const checksums = Object.values(manifest.archives).map(({ sha256, file }) => `${sha256}  ${file}\n`)
  writeAll(folder, {
    ...entryPoints,
    [layout.CHECKSUMS]: checksums.join(""),
    "cairn.rb": renderFormula(manifest, address),
    "server.json": renderServerJson(version, address, bundles),
  })
  await packPlugin(join(root, "src/setup/plugin"), join(folder, "cairn-plugin.tar.gz"))
  writeAll(join(out, layout.LATEST), entryPoints)
}

async function makeArchive(plan: ReleasePlan, target: layout.Target, archive: string): Promise<void> {
  const stage = mkdtempSync(join(plan.out, ".stage-"))
  try {
    const cross = target === layout.ownTarget() ? undefined : await runtimeFor(target, plan.cache)
    const notices = await plan.compile(join(stage, "cairn"), cross)
    writeFileSync(join(stage, "notices"), notices)
    const paths = new Map([
      ["cairn", join(stage, "cairn")],
      ["LICENSE", join(plan.root, "LICENSE")],
      ["licenses/NOTICES.txt", join(stage, "notices")],
    ])
    await packFiles(archive, paths)
    await packBundle(join(dirname(archive), bundleName(target)), paths, bundleManifest(plan.version, target))
  } finally {
    rmSync(stage, { recursive: true })
  }
}

function packPlugin(plugin: string, archive: string): Promise<void> {
  const names = [...new Bun.Glob("**").scanSync({ cwd: plugin, dot: true })]
  return packFiles(archive, new Map(names.map((name) => [name, join(plugin, name)])))
}

/** Bun's runtime for another platform comes through npm, which checks its integrity and honours mirrors. */
async function runtimeFor(target: layout.Target, cache: string): Promise<CrossTarget> {
  const executablePath = join(cache, `bun-${Bun.version}-${target}`)
  if (!existsSync(executablePath)) {
    mkdirSync(cache, { recursive: true })
    const scratch = mkdtempSync(`${executablePath}-`)
    const name = `@oven/bun-${target.replace("arm64", "aarch64")}@${Bun.version}`
    const tarball = await runProgram(["npm", "pack", "--silent", "--pack-destination", scratch, name], SLOW_STEP_MS)
    await unpackProgram(join(scratch, tarball), "package/bin/bun", join(scratch, "bun"))
    renameSync(join(scratch, "bun"), executablePath)
    rmSync(scratch, { recursive: true })
  }
  return { target: `bun-${target}`, executablePath }
}

function writeAll(folder: string, files: Record<string, string>): void {
  mkdirSync(folder, { recursive: true })
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
}
