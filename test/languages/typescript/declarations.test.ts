import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("a using declaration is a local", () =>
  checkCalls(`
    // file: main.ts
    declare function open(): Door
    interface Door { /*def:shut*/shut(): void }
    async function f() {
      using front = open()
      front./*call:shut*/shut()
      await using back = open()
      back./*call:shut*/shut()
    }
  `))

test("an overloaded function spans its signatures and keeps their comment", async () => {
  const source = "/** Picks. */\nexport function pick(a: 1): 1\nexport function pick(a) {\n}\n"
  const { facts } = await analyzeFiles({ "a.ts": source })
  expect(facts.get("a.ts").decls).toMatchObject([{ name: "pick", startLine: 2, line: 3, endLine: 4, doc: "Picks." }])
})
