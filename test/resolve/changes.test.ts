import { expect, test } from "bun:test"
import { changedKeys } from "../../src/resolve/changes"
import { LookupKey } from "../../src/resolve/lookup-keys"
import { analyzeFiles } from "../support/fixture"

async function keysChanged(path, before, after) {
  const version = async (source) => ({ surface: (await analyzeFiles({ [path]: source })).facts.get(path) })
  return changedKeys(path, await version(before), await version(after))
}

test.each([
  [
    "a.go",
    "package a\nfunc F() { BODY }\nfunc G() int { return 1 }",
    "type T struct{}; f := func(x interface{ M() }) {}; f(nil)",
  ],
  [
    "A.java",
    "class A { void f() { BODY } A g() { return null; } }",
    "class L {} new Runnable() { public void run() {} };",
  ],
  ["a.rs", "fn f() { BODY }\nfn g() -> u8 { 1 }", "use std::fmt; struct L; fn inner() {} inner();"],
])("an edit inside a body of %s concerns no other file", async (path, source, body) => {
  expect(await keysChanged(path, source.replace("BODY", ""), source.replace("BODY", body))).toEqual([])
})

test("a new method concerns whoever listed its type's methods", async () => {
  const keys = await keysChanged("a.go", "package a", "package a\nfunc (t T) M() {}")
  expect(keys).toContain(LookupKey.spaceNames("go:.T"))
})

test("a build tag concerns whoever chose among twins", async () => {
  const keys = await keysChanged("a.go", "package a\nfunc F() {}", "//go:build windows\npackage a\nfunc F() {}")
  expect(keys).toContain(LookupKey.spaceName("go:", "F"))
})
