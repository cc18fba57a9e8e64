// Shapes of code whose cost has grown faster than their size. Each is built at one size and at ten times that.
import { Sandbox } from "../support/sandbox"
import { report } from "./measure"

const SIZE = 300
const MOST_GROWTH = 12

const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("")
const filesOf = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)))
const CARGO = { "Cargo.toml": '[package]\nname = "kiln"\n' }

/** `other()` is one of the `size` things, drawn from the seed. */
const SHAPES = {
  "Rust wildcards in cycles": (size, other) => ({
    ...CARGO,
    "src/lib.rs": lines(size, (n) => `mod m${n}; pub use m${n}::*;`),
    ...filesOf(size, (n) => [
      `src/m${n}.rs`,
      `use super::*;\npub fn f${n}() -> Option<u32> { f${other()}(); Some(1) }`,
    ]),
  }),
  "Python wildcards in cycles": (size, other) => ({
    "kiln/__init__.py": lines(size, (n) => `from .m${n} import *`),
    ...filesOf(size, (n) => [`kiln/m${n}.py`, `from kiln import *\ndef f${n}():\n    print(f${other()}())\n`]),
  }),
  "a wide barrel": (size, other) => ({
    "index.ts": lines(size, (n) => `export * from "./m${n}"`),
    ...filesOf(size, (n) => [
      `m${n}.ts`,
      `import { f${other()} as g } from "./index"\nexport function f${n}() { g() }`,
    ]),
  }),
  "Java overloads": (size, other) => ({
    "Visitor.java": `${lines(size, (n) => `class T${n} {}`)}class Visitor {
${lines(size, (n) => `  void visit(T${n} node) { visit(new T${other()}()); }`)}}`,
  }),
  "Rust impls of one trait": (size, other) => ({
    ...CARGO,
    "src/lib.rs": `pub struct E;\n${lines(size, (n) => `pub struct T${n}; impl From<T${n}> for E { fn from(_: T${n}) -> E { E::from(T${other()}) } }`)}`,
  }),
  "Kotlin namesakes": (size) => filesOf(size, (n) => [`day${n}/main.kt`, "fun helper() {}\nfun main() { helper() }\n"]),
  "Python redefinitions": (size) => ({ "notebook.py": lines(size, () => "def step():\n    pass\nstep()") }),
  "C variants": (size) => ({
    "boards.c": lines(
      size,
      (n) => `#ifdef B${n}\nint step(void) { return 1; }\n#endif\nint run${n}(void) { return step(); }`,
    ),
  }),
  "routers and requests": (size, other) => ({
    "app.js": `import express from "express"\nconst app = express()\n${lines(size, (n) => `app.use("/r${n}", require("./r${n}"))`)}`,
    ...filesOf(size, (n) => [
      `r${n}.js`,
      `const router = require("express").Router()\nrouter.get("/:id", (id) => fetch("/r${other()}/" + id))\nmodule.exports = router`,
    ]),
  }),
}

function drawing(seed, size) {
  let draws = 0
  return () => Bun.hash.crc32(`${seed} ${draws++}`) % size
}

/** Returns the shapes that grew too fast. CPU time is compared, less that of a build of one thing. */
export async function measureShapes(seed = process.env.SEED ?? 1) {
  await using sandbox = new Sandbox()
  const tooFast = []
  for (const [name, shape] of Object.entries(SHAPES)) {
    const costs = []
    for (const size of [1, SIZE, 10 * SIZE]) {
      const project = sandbox.project(shape(size, drawing(seed, size)), `${name} ${size}`)
      costs.push((await sandbox.call("index_repository", { project })).cost.cpuMs)
    }
    const [fixed, small, large] = costs
    const growth = (large - fixed) / (small - fixed)
    report(name, { [`ms at ${SIZE}`]: small, [`at ${10 * SIZE}`]: large, "at 1": fixed, growth })
    if (growth > MOST_GROWTH) tooFast.push(name)
  }
  return tooFast
}
