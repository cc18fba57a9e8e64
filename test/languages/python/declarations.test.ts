import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("gives each declaration its kind and signature", async () => {
  const source = `
LIMIT = 3
Name = str | None
class Colour(Enum):
    RED = 1
class Box:
    def __init__(self):
        # Not part of the signature.
        self.size = 1
    @property
    def empty(self) -> bool: ...
`
  const { facts } = await analyzeFiles({ "a.py": source })
  expect(facts.get("a.py").decls.map(({ kind, signature }) => `${kind}: ${signature}`)).toEqual([
    "constant: LIMIT = 3",
    "type: Name = str | None",
    "class: class Colour(Enum)",
    "variant: RED = 1",
    "class: class Box",
    "constructor: def __init__(self)",
    "property: def empty(self) -> bool",
    "field: self.size = 1",
  ])
})

test("syntax that the grammar rejects", () =>
  checkCalls(`
    // file: a.py
    def /*def:corner*/corner(): pass
    def shout[T = str](word, table):
        loud = (word.
      upper())
        return /*call:corner*/table[*[corner()]]
  `))
