import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"

export interface Target {
  name: string
  folder: string
}

/** The SwiftPM targets of the project. */
export function targetsOf(workspace: Workspace): Target[] {
  return workspace.memo("swift targets", () =>
    workspace.named("Package.swift").flatMap((path) => readTargets(workspace.manifest(path) ?? "", folderOf(path))),
  )
}

/** The module of a file. Without a target, as in an Xcode project, it is "", which every file sees. */
export function moduleOf(path: string, workspace: Workspace): string {
  const byFolder = workspace.memo(
    "swift folders",
    () => new Map(targetsOf(workspace).map((one) => [one.folder, one.name])),
  )
  return byFolder.size > 0 ? (firstOf(foldersUp(folderOf(path)), (folder) => byFolder.get(folder)) ?? "") : ""
}

function readTargets(manifest: string, root: string): Target[] {
  const starts = [...manifest.matchAll(/\.(target|testTarget|executableTarget|macro)\(\s*name:\s*"([^"]+)"/g)]
  return starts.flatMap(({ 1: kind, 2: name = "", index }) => {
    const path = argumentsAt(manifest, index).match(/\bpath:\s*"([^"]*)"/)?.[1]
    const usual = kind === "testTarget" ? ["Tests"] : ["Sources", "Source", "src"]
    const folders = path === undefined ? usual.map((parent) => `${parent}/${name}`) : [path]
    return folders.map((folder) => ({ name: name.replace(/\W/g, "_"), folder: joinPath(root, folder) }))
  })
}

/** The text of the call that starts at `start`. */
function argumentsAt(text: string, start: number): string {
  let end = text.indexOf("(", start) + 1
  for (let depth = 1; end < text.length && depth > 0; end++)
    depth += Number(text[end] === "(") - Number(text[end] === ")")
  return text.slice(start, end)
}
