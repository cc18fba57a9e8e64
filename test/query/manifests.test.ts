import { expect, test } from "bun:test"
import { MANIFESTS } from "../../src/query/architecture/manifests"

test.each([
  '[project.scripts]\nshop = "shop.cli:main"\n',
  '[ project . scripts ] # [commands]\r\n  "shop" = \'shop.cli:main\'\r\n  # old = "gone:main"\r\n',
  '[project]\nscripts = { shop = "shop.cli:main" }\n',
  '[project]\nreadme = """\n[project.scripts]\nfake = "x"\n"""\ngui-scripts.shop = "shop.cli:main"\n',
  '[tool.poetry.scripts]\nextra = { reference = "a.sh", extras = ["x"] }\nshop = "shop.cli:main"\n',
])("pyproject.toml is read as TOML: %j", (text) => {
  expect(MANIFESTS.get("pyproject.toml")(text)).toEqual([["shop", "shop.cli:main"]])
})

test("a manifest that is half typed or of another shape has no commands", () => {
  for (const text of ["", "[project.scripts", "project = 1", '[project]\nscripts = "x"']) {
    expect(MANIFESTS.get("pyproject.toml")(text)).toEqual([])
  }
  for (const text of ["", "null", "[]", '{"bin": null, "main": 1}'])
    expect(MANIFESTS.get("package.json")(text)).toEqual([])
})
