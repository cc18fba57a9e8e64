// What a language's tools do that its syntax does not show. Queries ask these, so that they name no language: Python
// runs `__init__.py` when anything beside it is imported, and Go's compiler reads `//go:` comments.

export interface Conventions {
  /** Comments that a tool reads, so that a change to one is a change to code. */
  directive?: RegExp
  /** The paths of files that are imported by the name of their folder. */
  folderModule?: RegExp
  /** Whether a file's top level has run whenever another file is loaded, though that does not import it. */
  loadsWith?(path: string, other: string): boolean
  /** An import names a folder, and so tells nothing about any one file in it. */
  importsFolders?: boolean
  /** A line that keeps its file out of the package around it. */
  standalone?: RegExp
  /** What runs as a script: the files with such a line, and those with such a path. */
  script?: { name: string; line: RegExp; path: RegExp }
  /** Its test runners take only the files that are named as tests. */
  testsByNameOnly?: boolean
  fixtures?: Fixtures
  /** Where this is absent, code outside the project may import whatever is exported. */
  offering?: Offering
  /** The paths whose exports no other project can import. */
  internal?: RegExp
  /** The paths in which other programs look up functions by name, private ones too. */
  hooks?: RegExp
  /** What another project's imports of a file start with. `read` gives the text of a file of this project. */
  publishedAs?(path: string, read: (path: string) => string | undefined): string | undefined
  /** Where the code of an imported library lies, the likeliest place first. */
  findDependency?(request: DependencyRequest): DependencyPlace[]
}

/** Functions that a test runner hands to the tests in and under their folder, as the parameters of their names. */
export interface Fixtures {
  path: RegExp
  /** Whether one runs for every test unasked. `header` is its text up to the line of its name. */
  isAmbient(name: string, header: string): boolean
}

/** A package offers only what its manifest's entry points export. */
export interface Offering {
  manifest: string
  /** Whether a path, relative to the manifest, may be an entry point or the source of one. */
  entryTest(manifest: string): (path: string) => boolean
}

/** Paths are absolute. The disk answers as if what the caller may not see were not there. */
export interface DependencyRequest {
  specifier: string
  /** The folder of the importing file, then each around it up to the project's root. */
  folders: string[]
  home: string
  environment: Record<string, string | undefined>
  list(folder: string): string[]
  read(path: string): string | undefined
}

export interface DependencyPlace {
  /** A file or a folder, which need not exist. */
  path: string
  /** The files in it that may hold the declaration, the best kind first. */
  files: RegExp[]
  /** Whether the folders in it belong to it. */
  isDeep: boolean
}
