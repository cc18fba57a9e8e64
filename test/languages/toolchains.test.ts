import { test } from "bun:test"
import { checkCalls } from "../support/fixture"

test("the referenced tsconfig that includes a file gives its aliases, from the folder of the final config", () =>
  checkCalls(`
    // file: tsconfig.json
    { "files": [], "references": [{ "path": "./config/front" }, { "path": "./back/tsconfig.build.json" }] }
    // file: base.json
    { "compilerOptions": { "paths": { "~/*": ["\${configDir}/*"] } } }
    // file: config/front/tsconfig.json
    { "compilerOptions": { "paths": { "~/*": ["../../front/*"] } }, "include": ["../../front/**/*.ts"] }
    // file: back/tsconfig.build.json
    { "extends": "../base.json" }
    // file: front/clock.ts
    export function /*def:front*/tick() {}
    // file: back/clock.ts
    export function /*def:back*/tick() {}
    // file: front/page.ts
    import { tick } from "~/clock"
    /*call:front*/tick()
    // file: back/job.ts
    import { tick } from "~/clock"
    /*call:back*/tick()
  `))

test("rootDirs merge folders, and moduleSuffixes are tried in order", () =>
  checkCalls(`
    // file: tsconfig.json
    { "compilerOptions": { "rootDirs": ["src", "made"], "moduleSuffixes": [".ios", ""] } }
    // file: made/menu/labels.ts
    export function label() {}
    // file: made/menu/labels.ios.ts
    export function /*def:ios*/label() {}
    // file: src/menu/board.ts
    import { label } from "./labels"
    /*call:ios*/label()
  `))

test("conditions follow the way of loading, and a dependency may rename or pass over a workspace's package", () =>
  checkCalls(`
    // file: package.json
    { "workspaces": ["parts/*"], "imports": { "#dial": "sundial" },
      "dependencies": { "clock": "workspace:sundial@*", "old": "^1.0.0" } }
    // file: parts/dial/package.json
    { "name": "sundial", "exports": { "browser": "./web.js", "import": "./a.mjs", "require": "./a.cjs" } }
    // file: parts/dial/web.js
    export function hour() {}
    // file: parts/dial/a.mjs
    export function /*def:esm*/hour() {}
    // file: parts/dial/a.cjs
    exports./*def:cjs*/hour = function () {}
    // file: parts/old/package.json
    { "name": "old", "version": "2.0.0" }
    // file: parts/old/index.js
    export function age() {}
    // file: main.js
    import { hour } from "#dial"
    import { age } from "old"
    /*call:esm*/hour()
    /*call:cjs*/require("clock").hour()
    /*call:none*/age()
  `))

test("bundlers' aliases are read from their configs, unless they are computed", () =>
  checkCalls(`
    // file: a/vite.config.ts
    const source = fileURLToPath(new URL("./client", import.meta.url))
    export default { resolve: { alias: [
      // { find: "@", replacement: "/other" },
      { find: "@", replacement: source },
      { find: "skin", replacement: path.resolve(__dirname, "client", process.env.SKIN) },
    ] } }
    // file: a/client/horn.js
    export function /*def:horn*/sound() {}
    // file: a/main.js
    import { sound } from "@/horn"
    import * as skin from "skin/horn"
    /*call:horn*/sound()
    /*call:none*/skin.sound()
    // file: b/webpack.config.js
    module.exports = { resolve: { alias: { bell$: path.join(__dirname, "lib", "bell.js") } } }
    // file: b/lib/bell.js
    export function /*def:bell*/ring() {}
    // file: b/main.js
    import { ring } from "bell"
    /*call:bell*/ring()
    // file: c/svelte.config.js
    export default { kit: { alias: { "$parts/*": "src/parts/*" } } }
    // file: c/src/lib/birds.ts
    export function /*def:count*/count() {}
    // file: c/src/parts/wing.ts
    export function /*def:flap*/flap() {}
    // file: c/src/page.ts
    import { count } from "$lib/birds"
    import { flap } from "$parts/wing"
    /*call:count*/count(/*call:flap*/flap())
  `))

test("Deno's import map has prefixes and scopes, and its workspace has members", () =>
  checkCalls(`
    // file: deno.jsonc
    { "workspace": ["./add"], "imports": { "@/": "./new/" }, "scopes": { "./legacy/": { "@/": "./old/" } } }
    // file: add/deno.json
    { "name": "@sum/add", "exports": "./mod.ts" }
    // file: add/mod.ts
    export function /*def:add*/add() {}
    // file: new/rack.ts
    export function /*def:new*/turn() {}
    // file: old/rack.ts
    export function /*def:old*/turn() {}
    // file: main.ts
    import { turn } from "@/rack.ts"
    import { add } from "@sum/add"
    /*call:new*/turn(/*call:add*/add())
    // file: legacy/main.ts
    import { turn } from "@/rack.ts"
    /*call:old*/turn()
  `))

test("Python's roots come from build backends and pytest, and a namespace package spans them", () =>
  checkCalls(`
    // file: pumps/pyproject.toml
    [tool.setuptools.packages.find]
    where = ["code"]
    // file: pumps/code/polder/pumps/__init__.py
    def /*def:drain*/drain(): pass
    // file: dikes/setup.cfg
    [options]
    package_dir =
        = python
    // file: dikes/python/polder/dikes/__init__.py
    def /*def:patrol*/patrol(): pass
    // file: pytest.ini
    [pytest]
    pythonpath = backend other
    // file: backend/tolls.py
    def /*def:fare*/fare(): pass
    // file: tests/test_storm.py
    import polder.dikes
    from polder import pumps
    from tolls import fare
    /*call:patrol*/polder.dikes.patrol()
    /*call:drain*/pumps.drain()
    /*call:fare*/fare()
  `))

test("a module belongs to the Cargo target that declares it, and dependencies go by the manifest's names", () =>
  checkCalls(`
    // file: Cargo.toml
    [package]
    name = "sluice"
    [lib]
    path = "src/sluice.rs"
    [workspace.dependencies]
    hops = { package = "bitter-cones", path = "cones" }
    [dependencies]
    hops.workspace = true
    log = "0.4"
    // file: src/sluice.rs
    pub mod gate;
    pub fn /*def:lib*/level() {}
    // file: src/main.rs
    mod booth;
    fn /*def:bin*/level() {}
    // file: src/gate.rs
    pub fn /*def:lift*/lift() { /*call:lib*/crate::level(); }
    // file: src/booth.rs
    fn open() {
        /*call:bin*/crate::level();
        /*call:lift*/sluice::gate::lift();
        /*call:pick*/hops::pick();
        /*call:none*/log::flush();
    }
    // file: cones/Cargo.toml
    [package]
    name = "bitter-cones"
    // file: cones/src/lib.rs
    pub fn /*def:pick*/pick() {}
    // file: fake/Cargo.toml
    [package]
    name = "log"
    // file: fake/src/lib.rs
    pub fn flush() {}
  `))

test("MSBuild's Using items are added, removed, static and aliased", () =>
  checkCalls(`
    // file: Directory.Build.props
    <Project><ItemGroup><Using Include="Dairy.Hard;Dairy.Soft" /></ItemGroup></Project>
    // file: app/Dairy.csproj
    <Project><ItemGroup>
      <Using Remove="Dairy.Hard" />
      <!-- <Using Include="Dairy.Hard" /> -->
      <Using Include="Dairy.Hard.Press" Alias="Vice" />
      <Using Include="Dairy.Hard.Press" Static="true" />
    </ItemGroup></Project>
    // file: app/Hard.cs
    namespace Dairy.Hard;
    static class Press { public static void /*def:hard*/Squeeze() {} }
    // file: app/Soft.cs
    namespace Dairy.Soft;
    static class Press { public static void /*def:soft*/Squeeze() {} }
    // file: app/Main.cs
    /*call:soft*/Press.Squeeze();
    /*call:hard*/Vice.Squeeze();
    /*call:hard*/Squeeze();
  `))

test("compile_commands.json from another machine gives each source its include path, for its headers too", () =>
  checkCalls(`
    // file: build/compile_commands.json
    [{ "directory": "/home/a/blink/build", "file": "/home/a/blink/app/a.c", "command": "cc -isystem ../owl -I \\"/home/a/blink/wren\\"" },
     { "directory": "/home/a/blink/build", "file": "../app/b.c", "arguments": ["cc", "-I../owl"] }]
    // file: wren/pins.h
    static inline int /*def:wren*/pin(void) { return 1; }
    // file: owl/pins.h
    static inline int /*def:owl*/pin(void) { return 2; }
    // file: app/board.h
    #include <pins.h>
    // file: app/a.c
    #include "board.h"
    int a(void) { return /*call:wren*/pin(); }
    // file: app/b.c
    #include "board.h"
    int b(void) { return /*call:owl*/pin(); }
  `))
