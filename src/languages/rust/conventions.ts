import type { Conventions } from "../conventions"
import { nearestManifest } from "../packages"
import { findDependency } from "./dependencies"

export const conventions: Conventions = {
  folderModule: /(^|\/)(mod|lib)\.rs$/,
  findDependency,
  publishedAs: (path, read) => crateNameIn(nearestManifest(path, "Cargo.toml", read)?.text ?? ""),
}

function crateNameIn(manifest: string): string | undefined {
  try {
    const tables: Partial<Record<"lib" | "package", { name?: unknown }>> = Bun.TOML.parse(manifest)
    const name = tables.lib?.name ?? tables.package?.name
    return typeof name === "string" ? name.replaceAll("-", "_") : undefined
  } catch {
    return undefined // index_status names a manifest that does not parse
  }
}
