// `npm run docs`. Nothing in this folder is part of the binary.
import { join } from "node:path"
import { cliPage } from "./cli-page"
import { toolsPage } from "./tools-page"

const DOCS = join(import.meta.dir, "../../../docs")

await Bun.write(join(DOCS, "cli.md"), await cliPage())
await Bun.write(join(DOCS, "tools.md"), toolsPage())
