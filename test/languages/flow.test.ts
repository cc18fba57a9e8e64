import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import fc from "fast-check"
import { analyzeFiles } from "../support/fixture"

const PYTHON = `
import a.b as c
from . import d
T = TypeVar("T", bound="A")
@decorate(1)
class A(Base[T], metaclass=M):
    x: "list[int] | None" = None
    async def f[U: int](self, /, y: int = 1, *rest, **named) -> Self:
        async with open(y) as (p, *q), z: self.x = {k: v for k, v in p if (n := k)}
        try: yield from super().f(lambda e: e.g)
        except (E, F) as error: raise G from error
        match y:
            case A(x=[1, *more]) | {"k": v} as whole if whole: return cast(A, v)
type Pair[K] = tuple[K, K]
`
const SAMPLES = {
  "a.py": PYTHON,
  "a.tsx": readFileSync(join(import.meta.dir, "../../src/lower/flow.ts"), "utf8").slice(0, 3000),
  "a.js": `const { a = 1, ...b } = require("./a"); function F() { this.x = class extends a {} }
    F.prototype.y = exports.z = function* () { for (var [k] of b) switch (k.t) { case "s": yield <A.B c={k} /> } }
    module.exports = { F, get g() { return this.h?.() }, async [k]() {} }; export default class {}`,
}

test.each(Object.entries(SAMPLES))("%s can be cut anywhere and still be analysed", (path, text) =>
  fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(60), async (at, length) => {
      const { edges } = await analyzeFiles({
        [path]: text.slice(0, at) + text.slice(length ? at + length : text.length),
      })
      expect(edges.has(path)).toBe(true)
    }),
    { seed: 5, numRuns: 60 },
  ),
)

test("a variable that is reassigned thousands of times does not exhaust the stack", async () => {
  const steps = (indent) => `${indent}x = x.next()\n`.repeat(5000)
  const { edges } = await analyzeFiles({
    "a.py": `def f(x):\n${steps("  ")}  return x\nf(1)\n`,
    "a.ts": `export function f(x) {\n${steps("  ")}  return x\n}\nf(1)\n`,
  })
  for (const found of edges.values()) expect(found.at(-1).target.decl.name).toBe("f")
})
