import { Confidence, EdgeKind, FileState } from "./model"

/** Part of every index's file name, so that no build opens a format that it does not know. */
export const FORMAT = 2

/**
 * A file version is live from the generation in which it was `born` until the one in which it `died`; its text, facts
 * and symbols hang off it. Uses and edges have their own span, since an unchanged file is resolved again when others change.
 * Ids are never reused, because postings go on naming deleted rows until they are compacted.
 */
export const TABLES = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE generations (id INTEGER PRIMARY KEY, created_at INTEGER NOT NULL, git_commit TEXT);

CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL,
  born INTEGER NOT NULL,
  died INTEGER,
  size INTEGER NOT NULL,
  mtime REAL NOT NULL,
  stamp INTEGER NOT NULL,  -- a hash of its stat data, or 0 while that is too recent to trust
  hash INTEGER NOT NULL,   -- of its bytes
  language TEXT,
  lines INTEGER NOT NULL,
  role INTEGER NOT NULL,   -- FileRole
  state INTEGER NOT NULL,  -- FileState
  reason TEXT,             -- why it is not fully indexed
  key INTEGER NOT NULL,    -- fileKey
  package INTEGER          -- the fileKey of the folder whose import brings it in
);

CREATE TABLE chunks (
  id INTEGER PRIMARY KEY,
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  first_line INTEGER NOT NULL,
  text BLOB NOT NULL       -- whole lines of UTF-8, zstd
);

CREATE TABLE facts (
  file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  surface BLOB NOT NULL,   -- what other files can see
  body BLOB NOT NULL       -- its references
);

CREATE TABLE layouts (
  file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  layout BLOB NOT NULL     -- where its locals, comments and strings are
);

-- What each file's latest resolution looked up, misses included, as sorted hashes.
CREATE TABLE lookups (
  id INTEGER PRIMARY KEY,
  file_id INTEGER NOT NULL UNIQUE REFERENCES files ON DELETE CASCADE,
  edges_hash INTEGER NOT NULL,
  keys BLOB NOT NULL
);

-- Which live files declare a name in a space that files share, such as a package.
CREATE TABLE providers (key INTEGER NOT NULL, file_id INTEGER NOT NULL, PRIMARY KEY (key, file_id)) WITHOUT ROWID;

CREATE TABLE symbols (
  id INTEGER PRIMARY KEY,
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  key INTEGER NOT NULL,    -- a hash of path, qualified name and duplicate counter: the same across edits
  name TEXT NOT NULL,
  container TEXT NOT NULL, -- the qualified name, less the name
  kind TEXT NOT NULL,
  line INTEGER NOT NULL,
  start_line INTEGER NOT NULL,
  end_line INTEGER NOT NULL,
  depth INTEGER NOT NULL,
  flags INTEGER NOT NULL,  -- SymbolFlag
  signature TEXT NOT NULL,
  doc TEXT
);

CREATE TABLE symbol_lines (
  file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
  first_symbol INTEGER NOT NULL,
  lines BLOB NOT NULL      -- where each of its symbols starts and ends
);

-- Every name that a file writes, with its role and what it means. The counts are of the edges that have no row.
CREATE TABLE uses (
  id INTEGER PRIMARY KEY,
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  born INTEGER NOT NULL,
  died INTEGER,
  first_symbol INTEGER NOT NULL,
  reference_count INTEGER NOT NULL,
  unresolved_calls INTEGER NOT NULL,
  external_calls INTEGER NOT NULL,
  list BLOB NOT NULL       -- UseList
);

-- The whole path of each route, which other files have a say in. A route's symbol that has no row here is not one.
CREATE TABLE routes (
  uses_id INTEGER NOT NULL REFERENCES uses ON DELETE CASCADE,
  symbol INTEGER NOT NULL, -- symbols.id
  method TEXT NOT NULL,
  path TEXT NOT NULL,
  framework TEXT NOT NULL,
  handler INTEGER          -- symbols.key
);

-- What a file asks of other projects, or serves to them.
CREATE TABLE wires (
  uses_id INTEGER NOT NULL REFERENCES uses ON DELETE CASCADE,
  kind TEXT NOT NULL,      -- WireKind
  line INTEGER NOT NULL,
  scope TEXT NOT NULL,
  key TEXT NOT NULL,
  is_sure INTEGER NOT NULL
);

CREATE TABLE package_imports (
  uses_id INTEGER NOT NULL REFERENCES uses ON DELETE CASCADE,
  line INTEGER NOT NULL,
  source INTEGER,          -- symbols.id of the enclosing symbol
  package INTEGER NOT NULL -- files.package
);

-- Calls that have a target, heritage, and the imports of single files and of what is outside the project.
CREATE TABLE edges (
  file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  born INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  died INTEGER,
  line INTEGER NOT NULL,
  source INTEGER,          -- symbols.id of the enclosing symbol
  kind INTEGER NOT NULL,   -- EdgeKind
  flags INTEGER NOT NULL,  -- UseFlag
  confidence INTEGER NOT NULL,
  target INTEGER NOT NULL, -- symbols.key; for an import, fileKey or else nameKey
  name TEXT,               -- the imported path
  PRIMARY KEY (file_id, born, seq)
) WITHOUT ROWID;

CREATE TABLE segments (id INTEGER PRIMARY KEY, family INTEGER NOT NULL, entries INTEGER NOT NULL);
CREATE TABLE postings (id INTEGER PRIMARY KEY, lists BLOB NOT NULL);

-- Documents that are in no segment yet, each with its sorted keys.
CREATE TABLE recent (id INTEGER PRIMARY KEY, family INTEGER NOT NULL, document INTEGER NOT NULL, keys BLOB NOT NULL);

CREATE UNIQUE INDEX files_by_path ON files (path, born);
CREATE INDEX package_files_by_key ON files (key) WHERE package IS NOT NULL;
CREATE INDEX package_files ON files (package) WHERE package IS NOT NULL;
CREATE INDEX package_imports_by_uses ON package_imports (uses_id);
CREATE INDEX package_imports_by_package ON package_imports (package);
CREATE INDEX dead_files ON files (died) WHERE died IS NOT NULL;
CREATE INDEX chunks_by_file ON chunks (file_id, first_line);
CREATE INDEX symbols_by_file ON symbols (file_id);
CREATE INDEX incomplete_files ON files (state) WHERE state != ${FileState.indexed};
CREATE INDEX uses_by_file ON uses (file_id);
CREATE INDEX wires_by_uses ON wires (uses_id);
CREATE INDEX routes_by_uses ON routes (uses_id);
CREATE INDEX routes_by_symbol ON routes (symbol);
CREATE INDEX dead_uses ON uses (died) WHERE died IS NOT NULL;
CREATE INDEX dead_edges ON edges (died) WHERE died IS NOT NULL;
`

export const IS_HERITAGE = `kind IN (${EdgeKind.extends}, ${EdgeKind.implements}, ${EdgeKind.overrides})`
export const IS_OUTSIDE_IMPORT = `kind = ${EdgeKind.import} AND confidence = ${Confidence.external}`

/** Created once a full build has written the rows, which is several times faster than keeping them up. */
export const SYMBOL_INDEXES = `
CREATE INDEX symbols_by_key ON symbols (key);
CREATE INDEX symbols_by_name ON symbols (name COLLATE NOCASE);
`
export const EDGE_INDEXES = `
CREATE INDEX edges_by_target ON edges (target);
CREATE INDEX heritage_by_source ON edges (source) WHERE ${IS_HERITAGE};
CREATE INDEX outside_imports ON edges (name) WHERE ${IS_OUTSIDE_IMPORT};
`

/** The SQL condition under which a row of `files`, `uses` or `edges` belongs to the snapshot bound as `$generation`. */
export function live(alias: string): string {
  return `${alias}.born <= $generation AND (${alias}.died IS NULL OR ${alias}.died > $generation)`
}
