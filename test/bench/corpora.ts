import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, join } from "node:path"

export const GOLD = join(import.meta.dir, "gold")
const CACHE = process.env.CAIRN_CORPORA ?? join(homedir(), ".cache", "cairn-corpora")
/** For each download, so that a silent registry cannot hold up CI. */
const COMMAND_TIMEOUT_MS = Number(process.env.CAIRN_FETCH_TIMEOUT_MS ?? 600_000)
const MANIFESTS = ["corpora.tsv", "speed-corpora.tsv"]

/** The folder of a pinned corpus, fetched on first use and checked against its hash. Copy it before changing it. */
export async function corpus(name) {
  const entries = MANIFESTS.flatMap(readManifest)
  const entry = entries.find((each) => each.name === name)
  if (!entry) throw new Error(`no corpus named ${name}; choose from ${entries.map((each) => each.name).join(", ")}`)
  const folder = join(CACHE, name)
  if (!existsSync(folder)) await fetchCorpus(entry, folder)
  else verify(entry, folder, `delete ${folder} to fetch it again`)
  return folder
}

export function readManifest(file) {
  return parseTable(readFileSync(join(GOLD, file), "utf8"))
}

/** The rows of tab-separated text, keyed by its header. */
export function parseTable(text) {
  const [header, ...rows] = text
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split("\t"))
  return rows.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at] ?? ""])))
}

/** Runs a command, and returns what it prints. */
export async function run(command, options = {}) {
  if (!Bun.which(command[0])) throw new Error(`${command[0]} is needed and is not on PATH`)
  const child = Bun.spawn(command, { timeout: COMMAND_TIMEOUT_MS, ...options, stdout: "pipe", stderr: "pipe" })
  const [output, errors, status] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited])
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${child.signalCode ?? (errors || output).trim()}`)
  return output
}

async function fetchCorpus(entry, folder) {
  mkdirSync(CACHE, { recursive: true })
  const work = mkdtempSync(join(CACHE, ".fetching-"))
  try {
    const tree = join(work, "tree")
    await layOut(await REGISTRIES[entry.registry](entry.package, entry.version, work), entry, tree)
    verify(entry, tree, "get that version, or make its gold file and hash again")
    renameSync(tree, folder)
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}

/** Each unpacks a package under `cwd` and returns its folder. The clients' own settings say where they download from. */
const REGISTRIES = {
  async npm(name, version, cwd) {
    await run(["npm", "pack", "--ignore-scripts", `${name}@${version}`], { cwd })
    await new Bun.Archive(readFileSync(join(cwd, pathsIn(cwd, "*.tgz")[0]))).extract(cwd)
    return join(cwd, "package")
  },
  async "conda-forge"(name, version, cwd) {
    const client = ["micromamba", "mamba", "conda"].find((each) => Bun.which(each)) ?? "micromamba"
    const cache = join(cwd, "pkgs")
    const flags = "--yes --no-deps --download-only --override-channels --channel conda-forge".split(" ")
    const env = { ...process.env, CONDA_PKGS_DIRS: cache, MAMBA_ROOT_PREFIX: cwd }
    await run([client, "create", ...flags, "--prefix", join(cwd, "env"), `${name}==${version}`], { cwd, env })
    return join(cache, dirname(dirname(pathsIn(cache, `**/${name}-${version}-*/info/index.json`)[0])))
  },
  async debian(name, version, cwd) {
    // Debian drops superseded versions; the hash then says whether the current one will do.
    await run(["apt-get", "download", `${name}=${version}`], { cwd }).catch(() =>
      run(["apt-get", "download", name], { cwd }),
    )
    await run(["dpkg-deb", "--extract", pathsIn(cwd, "*.deb")[0], "package"], { cwd })
    return join(cwd, "package")
  },
}

/** `layout` lists copies as FROM=TO, where FROM may go on into an archive as ARCHIVE.zip!PATH. */
async function layOut(unpacked, { layout, drop }, tree) {
  const unwanted = drop.split(" ").map((pattern) => new Bun.Glob(pattern))
  const filter = (path) => !lstatSync(path).isSymbolicLink() && !unwanted.some((glob) => glob.match(basename(path)))
  for (const step of layout.split(" ")) {
    const [origin, destination] = step.split("=")
    const [path, inArchive] = origin.split("!")
    if (inArchive) await run(["unzip", "-q", path, `${inArchive}/*`, "-d", "unzipped"], { cwd: unpacked })
    const source = inArchive ? join(unpacked, "unzipped", inArchive) : join(unpacked, path)
    cpSync(source, join(tree, destination), { recursive: true, filter })
  }
}

function verify({ name, package: source, version, sha256 }, tree, remedy) {
  const hasher = new Bun.CryptoHasher("sha256")
  for (const path of pathsIn(tree, "**")) {
    const contents = readFileSync(join(tree, path))
    hasher.update(`${path}\0${contents.length}\0`).update(contents)
  }
  if (hasher.digest("hex") !== sha256) throw new Error(`${name} is not the pinned ${source} ${version}: ${remedy}`)
}

function pathsIn(cwd, pattern) {
  return [...new Bun.Glob(pattern).scanSync({ cwd, dot: true })].sort()
}
