import type { FactsBuilder } from "../../lower/builder"
import { defineLanguage, type Language, type Recognition } from "../language"
import { scanBlocks } from "./braces"
import { isBulkData, keysBy, scanJson, scanToml, scanYaml } from "./data"
import { scanMarkdown } from "./markdown"
import { CSS, GRAPHQL, HCL, PROTOBUF } from "./schemas"
import { CMAKE, DOCKERFILE, MAKE, SQL, scanStatements } from "./statements"

const SCANNERS: (Recognition & { scan(facts: FactsBuilder): void })[] = [
  { name: "sql", extensions: [".sql", ".ddl", ".pgsql"], scan: (facts) => scanStatements(SQL, facts) },
  { name: "protobuf", extensions: [".proto"], scan: (facts) => scanBlocks(PROTOBUF, facts) },
  { name: "graphql", extensions: [".graphql", ".graphqls", ".gql"], scan: (facts) => scanBlocks(GRAPHQL, facts) },
  { name: "hcl", extensions: [".tf", ".hcl", ".nomad"], ignores: isBulkData, scan: (facts) => scanBlocks(HCL, facts) },
  {
    name: "dockerfile",
    extensions: [".dockerfile"],
    filenames: /^(docker|container)file(\.[\w.-]+)?$/i,
    scan: (facts) => scanStatements(DOCKERFILE, facts),
  },
  {
    name: "make",
    extensions: [".mk", ".mak", ".make"],
    filenames: /^(gnu)?makefile(\.[\w.-]+)?$|^Kbuild$/i,
    interpreters: ["make"],
    scan: (facts) => scanStatements(MAKE, facts),
  },
  {
    name: "cmake",
    extensions: [".cmake"],
    filenames: /^CMakeLists\.txt$/i,
    scan: (facts) => scanStatements(CMAKE, facts),
  },
  { name: "css", extensions: [".css", ".scss", ".less"], ignores: isBulkData, scan: (facts) => scanBlocks(CSS, facts) },
  { name: "markdown", isProse: true, extensions: [".md", ".markdown", ".mdx"], scan: scanMarkdown },
  { name: "yaml", isProse: true, extensions: [".yaml", ".yml"], ignores: isBulkData, scan: keysBy(scanYaml) },
  { name: "toml", isProse: true, extensions: [".toml"], ignores: isBulkData, scan: keysBy(scanToml) },
  { name: "json", isProse: true, extensions: [".json", ".jsonc"], ignores: isBulkData, scan: keysBy(scanJson) },
]

/** Without a grammar, a file has no nodes, and its declarations come straight from its text. */
export const OUTLINED: Language[] = SCANNERS.map(({ scan, ...recognition }) =>
  defineLanguage({ ...recognition, nodes: {}, file: (cx) => scan(cx.facts) }),
)
