/** Names for everything that a file's resolution can depend on. */
export const LookupKey = {
  /** Whether the file exists and is parsed, and its wildcard imports and spaces. */
  file: (path: string): string => `f${path}`,
  /** A file's top-level declarations and bindings of one name, with all their members. */
  fileName: (path: string, name: string): string => `n${path}\0${name}`,
  /** Whether any file has this name at its top level. */
  topLevelName: (name: string): string => `t${name}`,
  /** Which files there are, what their manifests say, and what they import or pass on wholesale. */
  modules: "w",
  /** The project's routes, with their whole paths and their handlers. */
  routes: "r",
  spaceName: (space: string, name: string): string => `s${space}\0${name}`,
  /** Whether anything is declared in the space. */
  space: (space: string): string => `e${space}`,
  /** Which names are declared in the space. */
  spaceNames: (space: string): string => `a${space}`,
  manifest: (path: string): string => `m${path}`,
  named: (basename: string): string => `b${basename}`,
  /** Which files of one extension a folder has. */
  folder: (folder: string, extension: string): string => `d${folder}\0${extension}`,
  /** The same, with all the folders under it. */
  tree: (folder: string, extension: string): string => `u${folder}\0${extension}`,
}
