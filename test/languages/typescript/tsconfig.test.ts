// Each import leads where tsserver 5.9 takes it, unless a comment says otherwise.
import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("a path's ending decides between a file and a folder, and among extensions", () =>
  checkCalls(`
    // file: tsconfig.json
    { "compilerOptions": { "allowJs": true, "moduleResolution": "bundler", "module": "esnext", "moduleSuffixes": [] } }
    // file: shop.ts
    // file: shop/index.ts
    // file: shop/card.tsx
    // file: shop/card.js
    // file: shop/till.ts
    // file: shop/wire.d.mts
    // file: shop/main.ts
    import /*import:shop/index.ts*/"."
    import /*import:shop/index.ts*/"../shop/"
    import /*import:shop.ts*/"../shop"
    import /*import:shop/card.tsx*/"./card.js"
    import /*import:none*/"./till.mjs"
    import /*import:shop/wire.d.mts*/"./wire.mjs"
  `))

test("baseUrl is not tried for a name that paths has, and the first of two patterns with one prefix counts", () =>
  checkCalls(`
    // file: tsconfig.json
    { "compilerOptions": { "moduleResolution": "bundler", "module": "esnext", "baseUrl": ".\\\\src", "paths": {
      "redux": ["../node_modules/redux"], "@/*": ["gone/*", "a/*"], "@/*.gen": ["b/*"], ".made/*": ["b/*"] } } }
    // file: src/redux/index.ts
    // file: src/a/x.gen.ts
    // file: src/b/x.ts
    // file: src/main.ts
    import /*import:none*/"redux"
    import /*import:src/a/x.gen.ts*/"@/x.gen"
    import /*import:src/b/x.ts*/".made/x"
    import /*import:src/b/x.ts*/"b/x"
  `))

test("a later base overrides an earlier one, null takes an option back, and a package may export its configs", () =>
  checkCalls(`
    // file: package.json
    { "workspaces": ["tools/*"] }
    // file: tools/bases/package.json
    { "name": "bases", "exports": { "./web": "./configs/browser.json" } }
    // file: tools/bases/configs/browser.json
    { "compilerOptions": { "baseUrl": null, "paths": { "~/*": ["\${configDir}/web/*"] } } }
    // file: tools/plain/package.json
    { "name": "plain", "tsconfig": "base.json" }
    // file: tools/plain/base.json
    { "compilerOptions": { "baseUrl": "\${configDir}", "paths": { "~/*": ["old/*"] } } }
    // file: a/tsconfig.json
    { "extends": ["plain", "bases/web"] }
    // file: a/web/x.ts
    // file: a/old/x.ts
    // file: a/main.ts
    import /*import:a/web/x.ts*/"~/x"
    import /*import:none*/"old/x"
    // file: b/tsconfig.json
    { "extends": ["bases/web", "plain"] }
    // file: b/web/x.ts
    // file: b/old/x.ts
    // file: b/main.ts
    import /*import:b/old/x.ts*/"~/x"
  `))

test("a file belongs to the referenced project that includes it, although the referring one does too", () =>
  checkCalls(`
    // file: tsconfig.json
    { "compilerOptions": { "paths": { "~/*": ["./web/*"] } }, "references": [{ "path": "./tsconfig.node.json" }] }
    // file: tsconfig.node.json
    { "compilerOptions": { "composite": true, "paths": { "~/*": ["./node/*"] } }, "include": ["node/*"] }
    // file: web/x.ts
    // file: node/x.ts
    // file: node/main.ts
    import /*import:node/x.ts*/"~/x"
    // file: node/deeper/main.ts
    import /*import:web/x.ts*/"~/x"
  `))

test("a JavaScript file belongs to the config that allows it", () =>
  checkCalls(`
    // file: tsconfig.json
    { "files": [], "references": [{ "path": "./tsconfig.new.json" }, { "path": "./tsconfig.old.json" }] }
    // file: tsconfig.new.json
    { "compilerOptions": { "composite": true, "paths": { "~/*": ["./new/*"] } } }
    // file: tsconfig.old.json
    { "compilerOptions": { "composite": true, "allowJs": true, "paths": { "~/*": ["./old/*"] } } }
    // file: new/x.ts
    // file: old/x.ts
    // file: main.js
    import /*import:old/x.ts*/"~/x"
    // file: site/jsconfig.json
    { "compilerOptions": { "baseUrl": "src", "module": "commonjs" } }
    // file: site/src/parts/menu.js
    // file: site/src/page.js
    import /*import:site/src/parts/menu.js*/"parts/menu"
  `))

test("what a referenced project would write stands for its source", () =>
  checkCalls(`
    // file: core/tsconfig.json
    { "compilerOptions": { "composite": true, "rootDir": "code", "outDir": "../made/core", "declarationDir": "shapes" } }
    // file: core/code/cart.ts
    // file: app/tsconfig.json
    { "compilerOptions": { "paths": { "core/*": ["../made/core/*"] } }, "references": [{ "path": "../core" }] }
    // file: app/main.ts
    import /*import:core/code/cart.ts*/"../core/shapes/cart"
    // tsserver finds these only if there is no declarationDir.
    import /*import:core/code/cart.ts*/"../made/core/cart.js"
    import /*import:core/code/cart.ts*/"core/cart"
  `))

test("a bundler's resolution has no node condition, and types that are source count", () =>
  checkCalls(`
    // file: package.json
    { "name": "dial", "type": "module", "exports": {
      ".": { "node": "./node.ts", "default": "./web.ts" },
      "./own": { "studio": "./own.ts", "default": "./web.ts" },
      "./typed": { "types": "./own.ts", "default": "./web.js" } } }
    // file: node.ts
    // file: web.ts
    // file: own.ts
    // file: a/tsconfig.json
    { "compilerOptions": { "module": "preserve", "customConditions": ["studio"] } }
    // file: a/main.ts
    import /*import:web.ts*/"dial"
    import /*import:own.ts*/"dial/own"
    import /*import:own.ts*/"dial/typed"
    // file: b/tsconfig.json
    { "compilerOptions": { "module": "nodenext" } }
    // file: b/main.ts
    import /*import:node.ts*/"dial"
    import /*import:web.ts*/"dial/own"
  `))
