import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("Vite's aliases may be regexes, and be made of constants, templates and helpers", () =>
  checkCalls(`
    // file: vite.config.mjs
    import path from "node:path"
    import { fileURLToPath } from "node:url"
    const here = path.dirname(fileURLToPath(import.meta.url))
    const part = (name) => path.resolve(here, "parts", name, "src")
    function inSite(...steps) { return path.join(here, "site", ...steps) }
    const shared = [{ find: "saw", replacement: part("saw") }]
    const quote = /['"]/g
    export default () => ({
      root: "site",
      build: { lib: { entry: "main.js" } },
      resolve: { alias: [
        ...shared,
        { find: /^@part\\/([^/]+)$/, replacement: \`\${here}/parts/$1/src\` },
        { find: /~\\//, replacement: inSite("views") + "/" },
        { find: "old", replacement: inSite("views") + "-old" },
        { find: "@/skin", replacement: process.env.SKIN ?? inSite("plain") },
        { find: "@/", replacement: "/views/" },
        { find: "up", replacement: new URL("./parts/", import.meta.url).pathname },
      ] },
    })
    // file: parts/saw/src/index.js
    // file: site/views/home.js
    // file: site/views/skin.js
    // file: site/views-old/home.js
    // file: site/main.js
    import /*import:parts/saw/src/index.js*/"saw"
    import /*import:parts/saw/src/index.js*/"@part/saw"
    import /*import:parts/saw/src/index.js*/"up/saw/src"
    import /*import:site/views/home.js*/"~/home"
    import /*import:site/views/home.js*/"@/home"
    import /*import:site/views/home.js*/"/views/home.js"
    import /*import:site/views-old/home.js*/"old/home"
    import /*import:none*/"@/skin"
    import /*import:none*/"sawdust"
  `))

test("webpack's aliases may be exact, lists, wildcards or false, in a config that has a folder of its own", () =>
  checkCalls(`
    // file: build/webpack.base.conf.js
    const path = require("path")
    function resolve(dir) {
      return path.join(__dirname, "..", dir)
    }
    const paths = { source: resolve("src") }
    const alias = {
      bell$: require.resolve("../src/bell.js"),
      themed: [resolve("theme"), paths.source],
      "part-*": path.resolve("src/*"),
      horn: false,
    }
    module.exports = {
      resolve: { alias, modules: ["src", "node_modules"] },
      resolveLoader: { alias: { loud: resolve("src/bell.js") } },
    }
    module.exports.resolve.alias["@"] = paths.source
    // file: src/bell.js
    // file: src/horn.js
    // file: theme/horn.js
    // file: src/pages/main.js
    import /*import:src/bell.js*/"bell"
    import /*import:none*/"bell/x"
    import /*import:theme/horn.js*/"themed/horn"
    import /*import:src/bell.js*/"themed/bell"
    import /*import:src/horn.js*/"part-horn"
    import /*import:src/horn.js*/"@/horn"
    import /*import:src/bell.js*/"bell.js"
    import /*import:none*/"horn"
    import /*import:none*/"loud"
  `))

test("an alias gives no edge if its builds disagree, its variable changes or its helper is unknown", () =>
  checkCalls(`
    // file: webpack.config.ts
    import { inPackage } from "./helpers"
    let skin: string = path.resolve("a")
    if (process.env.DARK) skin = path.resolve("b")
    const loop = loop + loop
    export default [
      { resolve: { alias: { side: path.resolve("a"), both: path.resolve("a") as string, skin, loop } } },
      { resolve: { alias: { side: path.resolve("b"), both: path.resolve("a"), far: inPackage("a") } } },
      { resolve: { alias: [{ find: /^(a+)+$/, replacement: path.resolve("a") }, { find: /(/ }] } },
    // file: a/index.js
    // file: b/index.js
    // file: main.js
    import /*import:a/index.js*/"both"
    import /*import:none*/"side"
    import /*import:none*/"skin"
    import /*import:none*/"far"
    import /*import:none*/"loop"
    import /*import:none*/"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"
  `))

test("SvelteKit's folders and aliases come from either config, and Vue CLI's from a chain", () =>
  checkCalls(`
    // file: a/svelte.config.js
    export default { kit: { files: { lib: "shared" }, alias: { $ui: "ui/all.ts", "$ui/*": "ui/parts/*" } } }
    // file: a/shared/x.ts
    // file: a/src/lib/x.ts
    // file: a/ui/all.ts
    // file: a/ui/parts/x.ts
    // file: a/page.ts
    import /*import:a/shared/x.ts*/"$lib/x"
    import /*import:a/ui/all.ts*/"$ui"
    import /*import:a/ui/parts/x.ts*/"$ui/x"
    // file: b/vite.config.ts
    export default defineConfig({ plugins: [sveltekit({ files: { src: "app" }, alias: { $ui: "ui" } })] })
    // file: b/app/lib/x.ts
    // file: b/ui/x.ts
    // file: b/page.ts
    import /*import:b/app/lib/x.ts*/"$lib/x"
    import /*import:b/ui/x.ts*/"$ui/x"
    // file: c/vue.config.js
    const at = dir => path.join(__dirname, dir)
    module.exports = { chainWebpack: (config) => { config.resolve.alias.set("@", at("web")).set("_", at("src")) } }
    // file: c/web/x.js
    // file: c/src/x.js
    // file: c/page.js
    import /*import:c/web/x.js*/"@/x"
    import /*import:c/src/x.js*/"_/x"
  `))
