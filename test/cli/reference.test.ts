import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { cliPage } from "../../src/cli/reference/cli-page"
import { toolsPage } from "../../src/cli/reference/tools-page"
import { ROOT } from "../support/sandbox"

test.each([
  ["cli.md", cliPage],
  ["tools.md", toolsPage],
])("docs/%s is current; if not, `npm run docs` writes it", async (name, generate) => {
  expect(readFileSync(join(ROOT, "docs", name), "utf8")).toBe(await generate())
})
