import { expect, test } from "bun:test"
import { join } from "node:path"
import manifest from "../../package.json"
import { LANGUAGES } from "../../src/languages/registry"
import { worksIn } from "../../src/setup/licences/packages"
import { Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared()

test("the binary names every dependency and grammar, and says how to relink", async () => {
  const { stdout } = await sandbox.run(["licences"])
  const packages = [...Object.keys(manifest.dependencies).filter((name) => name !== "bun"), "@dagrejs/graphlib", "zod"]
  const repacked = LANGUAGES.flatMap(({ grammar }) => grammar?.match(/tree-sitter-wasm\/.*\/(.+)\.wasm$/)?.[1] ?? [])
  expect(repacked).toContain("tree-sitter-groovy")
  expect([...packages, ...repacked].filter((name) => !stdout.includes(`\n${name} `))).toEqual([])
  for (const part of [process.versions.webkit, process.versions.tinycc, "To relink", "GNU LESSER", "GNU LIBRARY"])
    expect(stdout).toContain(part)
})

test.each([
  ["a licence that is not known", { license: "GPL-3.0" }, "index.js", /licence \(GPL-3.0\) is not known/],
  ["no licence", {}, "index.js", /licence \(none\) is not known/],
  ["no licence text", { license: "MIT" }, "index.js", /has no licence file/],
  ["an inlined package that is not installed", { license: "MIT" }, "bundle.js", /inner is bundled but not installed/],
])("the build refuses a package with %s", (_, fields, file, message) => {
  const files = {
    "package.json": JSON.stringify({ name: "sample", version: "1.0.0", ...fields }),
    "bundle.js.map": JSON.stringify({ sources: ["../node_modules/inner/index.js"] }),
  }
  expect(() => worksIn([join(sandbox.project(files, "node_modules/sample"), file)])).toThrow(message)
})

test("the npm package has a scoped name, since `cairn` there is someone else's", () => {
  expect([manifest.name, Object.keys(manifest.bin)]).toEqual([expect.stringMatching(/^@.+\/cairn$/), ["cairn"]])
})
