// Each file in `variations/` is a small project that uses one framework in the ways that its manual shows.
// In a comment, `#> name` says that the line has a certain edge to that declaration, `#~ name` that it has an edge, and
// `#! name` that it has no certain one. A name may be `Holder.name` or `path:name`. After `--- routes`, all are listed.
import { expect, test } from "bun:test"
import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { analyzeFiles, parseFixture } from "../support/fixture"
import { describeRoute } from "./support"

const FOLDER = join(import.meta.dir, "variations")

test.each(readdirSync(FOLDER))("%s", async (name) => {
  const [fixture, listed] = readFileSync(join(FOLDER, name), "utf8").split("--- routes\n")
  const { files } = parseFixture(fixture)
  const { routes, edges } = await analyzeFiles(files)
  const claims = Object.entries(files).flatMap(([path, text]) => claimsIn(path, text))
  expect(listed ?? claims[0]).toBeDefined()
  expect(claims.filter((claim) => !holds(claim, edges.get(claim.path)))).toEqual([])
  if (listed) expect(routes.map(describeRoute).sort()).toEqual(listed.trim().split("\n").sort())
})

function claimsIn(path, text) {
  return text
    .split("\n")
    .flatMap((code, at) =>
      Array.from(code.matchAll(/#([>~!]) (\S+)/g), ([, kind, name]) => ({ path, line: at + 1, kind, name })),
    )
}

function holds({ line, kind, name }, edges) {
  const namesOf = ({ file, decl }) => [
    decl.name,
    `${file.surface.decls[decl.parent]?.name}.${decl.name}`,
    `${file.path}:${decl.name}`,
  ]
  const found = edges.filter((edge) => edge.line === line && edge.target?.decl && namesOf(edge.target).includes(name))
  const isCertain = found.some(({ confidence }) => confidence === "certain")
  return kind === "~" ? found.length > 0 : isCertain === (kind === ">")
}
