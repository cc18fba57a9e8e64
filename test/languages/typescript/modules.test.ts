import { expect, test } from "bun:test"
import { Flag } from "../../../src/ir/facts"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("follows barrels, default exports, namespace imports and dynamic imports", () =>
  checkCalls(`
    // file: lib/a.ts
    export default function /*def:main*/main() {}
    function /*def:inner*/inner() {}
    export { inner as outer }
    export const /*def:arrow*/arrow = () => 1
    // file: lib/index.ts
    export * from "./a.js"
    export * as all from "./a"
    export { default as run } from "./a"
    // file: use.ts
    import main from "./lib/a"
    import * as lib from /*import:lib/index.ts*/"./lib"
    import { all, outer, inner } from "./lib"
    /*call:main*/main()
    lib./*call:main*/run()
    /*call:inner*/outer()
    /*call:none*/inner()
    all./*call:arrow*/arrow()
    const { arrow } = await import("./lib")
    /*call:arrow*/arrow()
    import("./lib/a").then((a) => a./*call:inner*/outer())
  `))

test("sees through a memoised default export", () =>
  checkCalls(`
    // file: card.jsx
    const /*def:card*/Card = () => <p />
    export default React.memo(Card)
    // file: page.jsx
    import Tile from "./card"
    export const page = </*call:card*/Tile />
  `))

test("imports from a single-file component", () =>
  checkCalls(`
    // file: Card.vue
    <script lang="ts">
    export function /*def:flip*/flip() {}
    </script>
    // file: main.ts
    import { flip } from /*import:Card.vue*/"./Card.vue"
    /*call:flip*/flip()
  `))

test("takes paths from an extended config, relative to the file that gives them", () =>
  checkCalls(`
    // file: config/base.json
    { "compilerOptions": { "paths": { "@/*": ["../src/*"], "@/deep/*": ["../other/*"], }, } } // comment
    // file: tsconfig.json
    { "extends": "./config/base" }
    // file: src/deep/x.ts
    export function f() {}
    // file: other/x.ts
    export function /*def:other*/f() {}
    // file: src/y.ts
    export function /*def:y*/g() {}
    // file: src/main.ts
    import { f } from "@/deep/x"
    import { g } from "@/y"
    /*call:other*/f(/*call:y*/g())
  `))

test("maps a workspace package's built entry points to their source", () =>
  checkCalls(`
    // file: pnpm-workspace.yaml
    packages: ["packages/*"]
    // file: packages/a/package.json
    { "name": "@x/a", "exports": { ".": { "import": "./dist/esm/index.js" }, "./tools/*": "./dist/tools/*.js" }, "imports": { "#own": "./src/own.ts" } }
    // file: packages/a/src/own.ts
    export function /*def:own*/own() {}
    // file: packages/a/src/index.ts
    export { own } from "#own"
    // file: packages/a/src/tools/saw.ts
    export function /*def:saw*/saw() {}
    // file: fixtures/left-pad/package.json
    { "name": "left-pad" }
    // file: fixtures/left-pad/index.js
    export function pad() {}
    // file: app/main.ts
    import { own } from "@x/a"
    import { saw } from "@x/a/tools/saw"
    import { pad } from "left-pad"
    /*call:own*/own(/*call:saw*/saw(), pad())
  `))

test("survives malformed manifests and imports of files that are not code", () =>
  checkCalls(`
    // file: tsconfig.json
    { "extends": ["./tsconfig.json", 3], "references": 1, "compilerOptions": { "paths": { "*": null }, "baseUrl": [] }
    // file: package.json
    [{ "workspaces": 1
    // file: logo.png
    picture
    // file: main.ts
    import logo from "./logo.png"
    import { x } from "absent"
    function /*def:f*/f() {}
    /*call:f*/f(logo.f(), x())
  `))

test("reads CommonJS exports", () =>
  checkCalls(`
    // file: base.js
    module.exports = class /*def:base*/Base { /*def:hello*/hello() {} }
    // file: util.js
    const { parse } = require("node:path")
    exports./*def:parse*/parse = function () { return /*call:none*/parse() }
    exports.twice = () => exports./*call:parse*/parse()
    // file: app.js
    var app = (exports = module.exports = {})
    app./*def:use*/use = function () {}
    app.init = function () { this./*call:use*/use() }
    // file: main.js
    const Base = require("./base")
    const parse = require("./util").parse
    class /*def:child*/Child extends /*extends:base*/Base {}
    new /*call:child*/Child()./*call:hello*/hello()
    /*call:parse*/parse()
    require("./app")./*call:use*/use()
  `))

test("resolves namespaces and ambient globals, but not another script's names from a module", () =>
  checkCalls(`
    // file: globals.d.ts
    declare function /*def:track*/track(): void
    // file: script.js
    function stray() {}
    // file: main.ts
    export namespace Geo.Flat {
      export function /*def:area*/area() {}
      export const twice = () => /*call:area*/area()
    }
    Geo.Flat./*call:area*/area()
    /*call:track*/track(stray())
  `))

test("flags as exported just what other code can reach", async () => {
  const { facts } = await analyzeFiles({
    "a.ts": `class A { open() {} private shut() {} #hidden() {} }
      class B { method() {} }
      export function outer() { function inner() {} }
      export { A }`,
    "b.js": "function kept() {}\nfunction spare() {}\nmodule.exports = { kept, added() {} }",
  })
  const exported = (path) => facts.get(path).decls.flatMap(({ name, flags }) => (flags & Flag.exported ? name : []))
  expect(exported("a.ts")).toEqual(["A", "open", "outer"])
  expect(exported("b.js")).toEqual(["kept", "added"])
})
