// An import of a package is an edge to each of its files: `import "fmt"` makes one to `fmt/print.go`, one to
// `fmt/scan.go`, and so on. It is stored once, and joined with the package's files when it is read. So it costs one
// row, and a new file in the package leaves its importers as they are.
import { Confidence, EdgeKind } from "./model"
import { live } from "./schema"

/** The live ones, with the columns of `edges` that queries read. */
export const PACKAGE_IMPORTS = `(
  SELECT u.file_id, i.line, i.source, ${EdgeKind.import} AS kind, 0 AS flags, ${Confidence.certain} AS confidence,
    m.key AS target, m.path AS name
  FROM main.package_imports i JOIN main.uses u ON u.id = i.uses_id JOIN main.files m ON m.package = i.package
  WHERE ${live("u")} AND ${live("m")} AND m.id != u.file_id)`
