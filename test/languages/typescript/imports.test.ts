import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("follows a renamed import, and leaves an unknown receiver unresolved", () =>
  checkCalls(`
    // file: store.ts
    export function /*def:store*/write() {}
    // file: log.ts
    export function write() {}
    // file: main.ts
    import { write as keep } from /*import:store.ts*/"./store"
    /*call:store*/keep()
    export const drain = (out: any) => out./*call:none*/write()
  `))
