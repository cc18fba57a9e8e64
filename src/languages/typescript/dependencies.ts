import type { DependencyPlace, DependencyRequest } from "../conventions"

/** Declarations say more than compiled code does. */
const DECLARATIONS = /\.d\.[cm]?ts$/
const SOURCES = [DECLARATIONS, /\.[cm]?tsx?$/, /(?<!\.min)\.[cm]?jsx?$/]

/** The package in the nearest `node_modules`, or its declarations under `@types`. A subpath is looked at first. */
export function findDependency({ specifier, folders }: DependencyRequest): DependencyPlace[] {
  const parts = specifier.replace(/^node:/, "node/").split("/")
  const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/")
  const types = `@types/${name.replace(/^@/, "").replace("/", "__")}`
  const subpath = parts.join("/")
  const inside = subpath ? [`/${subpath}.d.ts`, `/${subpath}`, ""] : [""]
  const placesIn = (root: string, files: RegExp[]): DependencyPlace[] =>
    inside.map((path) => ({ path: root + path, files, isDeep: true }))
  return folders.flatMap((folder) => [
    ...placesIn(`${folder}/node_modules/${types}`, [DECLARATIONS]),
    ...placesIn(`${folder}/node_modules/${name}`, SOURCES),
  ])
}
