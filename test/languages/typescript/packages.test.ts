// Imports of the project's own packages, as Node loads them once they are installed and built.
import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("exports have patterns, lists and nulls, and keep the rest of a package private", () =>
  checkCalls(`
    // file: package.json
    { "workspaces": ["kit"] }
    // file: kit/package.json
    { "name": "kit", "exports": {
      "./*": "./tools/*.js", "./*.js": "./tools/*.js", "./own/*": null,
      "./web": { "node": null, "default": "./tools/saw.js" },
      "./either": [{ "browser": "./index.js" }, "no:such", null, "./tools/saw.js"] } }
    // file: kit/index.js
    // file: kit/own/key.js
    // file: kit/tools/own/key.js
    // file: kit/tools/saw.js
    // file: main.mjs
    import /*import:kit/tools/saw.js*/"kit/saw"
    import /*import:kit/tools/saw.js*/"kit/saw.js"
    import /*import:kit/tools/saw.js*/"kit/either"
    import /*import:none*/"kit/own/key"
    import /*import:none*/"kit/web"
    import /*import:none*/"kit"
  `))

test("a folder's main counts, but not its exports or its module, and Node's own modules come first", () =>
  checkCalls(`
    // file: package.json
    { "name": "debug", "workspaces": ["parts/*"], "devDependencies": { "debug": "^4.0.0" } }
    // file: index.js
    // file: parts/a/package.json
    { "name": "a", "main": "main.js", "module": "other.js", "exports": "./exported.js" }
    // file: parts/a/main.js
    // file: parts/a/other.js
    // file: parts/a/exported.js
    // file: parts/events/package.json
    { "name": "events" }
    // file: parts/events/index.js
    // file: main.js
    require(/*import:parts/a/main.js*/"./parts/a")
    require(/*import:parts/a/exported.js*/"a")
    require(/*import:none*/"events")
    require(/*import:none*/"debug")
  `))

test("a built path leads to its source, and a written one to itself", () =>
  checkCalls(`
    // file: package.json
    { "workspaces": ["parts/*"] }
    // file: parts/a/package.json
    { "name": "a", "exports": {
      ".": { "types": "./dist/types/index.d.ts" }, "./types": "./dist/types/index.js", "./lib": "./lib/index.ts",
      "./gone": { "browser": "./src/index.ts", "default": "./dist/bundle.js" } } }
    // file: parts/a/src/index.ts
    // file: parts/a/src/types/index.ts
    // file: parts/a/lib/index.ts
    // file: parts/b/package.json
    { "name": "b", "main": "made/entry.js", "typesVersions": { "*": { "tools/*": ["made/inner/*"] } } }
    // file: parts/b/tsconfig.build.json
    { "compilerOptions": { "outDir": "made" }, "include": ["code/**/*.ts"] }
    // file: parts/b/code/entry.ts
    // file: parts/b/code/inner/saw.ts
    // file: main.ts
    import /*import:parts/a/src/index.ts*/"a"
    import /*import:parts/a/src/types/index.ts*/"a/types"
    import /*import:parts/a/lib/index.ts*/"a/lib"
    import /*import:none*/"a/gone"
    import /*import:parts/b/code/entry.ts*/"b"
    import /*import:parts/b/code/inner/saw.ts*/"b/tools/saw"
  `))

test.each([
  ["workspace:^", true],
  ["workspace:parts/kit", true],
  ["workspace:../parts/kit", true],
  ["link:../parts/kit", true],
  ["../parts/kit", true],
  ["*", true],
  [">=1 <2", true],
  ["npm:kit@1", true],
  ["catalog:", true],
  ["catalog:old", false],
  [">=2", false],
  ["latest", false],
  ["npm:other@1", false],
  ["github:someone/kit", false],
  ["file:../kit-1.2.0.tgz", false],
])("a dependency on %s is the workspace's package: %p", (range, isLinked) =>
  checkCalls(`
    // file: package.json
    { "workspaces": { "packages": ["app", "parts/*"], "catalog": { "kit": "^1.0.0" }, "catalogs": { "old": { "kit": "0.9.0" } } } }
    // file: parts/kit/package.json
    { "name": "kit", "version": "1.2.0" }
    // file: parts/kit/index.js
    // file: app/package.json
    { "dependencies": { "kit": "${range}" } }
    // file: app/main.js
    import /*import:${isLinked ? "parts/kit/index.js" : "none"}*/"kit"
  `),
)

test("pnpm's lock file and overrides say what is linked, the root is a member, and a folder outside is none", () =>
  checkCalls(`
    // file: package.json
    { "name": "whole" }
    // file: index.js
    // file: pnpm-workspace.yaml
    packages: ["./parts/*/"]
    overrides: { saw: "workspace:*" }
    // file: pnpm-lock.yaml
    importers:
      parts/app:
        dependencies:
          kit: { specifier: ^1.0.0, version: 1.1.2 }
    // file: parts/kit/package.json
    { "name": "kit", "version": "1.0.0" }
    // file: parts/kit/index.js
    // file: parts/saw/package.json
    { "name": "saw", "version": "1.0.0" }
    // file: parts/saw/index.js
    // file: parts/app/package.json
    { "dependencies": { "kit": "^1.0.0", "saw": "^9.0.0", "whole": "workspace:*" } }
    // file: parts/app/main.js
    import /*import:none*/"kit"
    import /*import:parts/saw/index.js*/"saw"
    import /*import:index.js*/"whole"
    // file: samples/package.json
    { "dependencies": { "saw": "^1.0.0" } }
    // file: samples/main.js
    import /*import:none*/"saw"
  `))

test("Deno maps a package with its subpaths, follows links, and gives a root's map only to its members", () =>
  checkCalls(`
    // file: deno.json
    { "workspace": ["./add"], "links": ["./fork"], "importMap": "./unused.json",
      "imports": { "/": "./site/", "sum": "jsr:@sum/add@^1", "x": "./x.ts" }, "scopes": { "./add": { "x": "./site/page.ts" } } }
    // file: unused.json
    { "imports": { "y": "./x.ts" } }
    // file: x.ts
    // file: site/page.ts
    // file: fork/deno.json
    { "name": "@far/fork", "version": "2.0.0", "exports": "./mod.ts" }
    // file: fork/mod.ts
    // file: add/deno.json
    { "name": "@sum/add", "version": "1.2.0", "exports": { "./carry": "./carry.ts" } }
    // file: add/carry.ts
    import /*import:x.ts*/"x"
    // file: main.ts
    import /*import:site/page.ts*/"/page.ts"
    import /*import:add/carry.ts*/"sum/carry"
    import /*import:add/carry.ts*/"jsr:@sum/add@1/carry"
    import /*import:none*/"jsr:@sum/add@0.9/carry"
    import /*import:fork/mod.ts*/"jsr:@far/fork@2"
    import /*import:none*/"y"
    // file: apart/deno.json
    {}
    // file: apart/main.ts
    import /*import:none*/"x"
  `))
