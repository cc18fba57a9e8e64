import { writeFileSync } from "node:fs"
import { basename } from "node:path"
import { CairnError, messageOf } from "../../platform/errors"

/** Writes a .tar.gz of files, given by their names in it. Each keeps its mode. */
export async function packFiles(archive: string, paths: Map<string, string>): Promise<void> {
  const files = Object.fromEntries([...paths].map(([name, path]) => [name, Bun.file(path)]))
  await Bun.write(archive, await new Bun.Archive(files, { compress: "gzip" }).bytes())
}

/** Copies one file of a .tar.gz to `destination`, and makes it executable. Nothing else in the archive is written. */
export async function unpackProgram(archive: string, name: string, destination: string): Promise<void> {
  const files = await new Bun.Archive(await Bun.file(archive).bytes()).files(name).catch((error) => {
    throw new CairnError("unavailable", `${basename(archive)} cannot be unpacked (${messageOf(error)})`)
  })
  const program = files.get(name)
  if (!program) throw new CairnError("unavailable", `${basename(archive)} holds no ${name}`)
  writeFileSync(destination, await program.bytes(), { mode: 0o755 })
}
