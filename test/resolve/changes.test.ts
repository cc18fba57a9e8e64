import { expect, test } from "bun:test"
import { hash32 } from "../../src/platform/hash"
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

const RUST_CRATE = {
  "src/lib.rs": "mod a; mod b; mod extra; mod user;",
  "src/a.rs": "pub struct Job; pub struct Log; impl Log { pub fn save(&self) {} }",
  "src/b.rs": "pub struct Job; pub struct Log; impl Log { pub fn save(&self) {} }",
  "src/user.rs": "fn f(job: crate::a::Job) { job.log().save(); }",
}

test.each([
  ["the type of an impl", "impl crate::FROM::Job { pub fn log(&self) -> crate::a::Log { todo!() } }"],
  [
    "an import in the module around an impl",
    "mod m { use crate::FROM::Log; impl crate::a::Job { pub fn log(&self) -> Log { todo!() } } }",
  ],
])("%s concerns the callers of its methods", async (_, source) => {
  const [before, after] = [source.replace("FROM", "a"), source.replace("FROM", "b")]
  const { lookups } = await analyzeFiles({ ...RUST_CRATE, "src/extra.rs": before })
  const keys = await keysChanged("src/extra.rs", before, after)
  expect(keys.filter((key) => lookups.get("src/user.rs").includes(hash32(key)))).not.toBeEmpty()
})

test("a new method concerns whoever listed its type's methods", async () => {
  const keys = await keysChanged("a.go", "package a", "package a\nfunc (t T) M() {}")
  expect(keys).toContain(LookupKey.spaceNames("go:.T"))
})

test("a build tag concerns whoever chose among twins", async () => {
  const keys = await keysChanged("a.go", "package a\nfunc F() {}", "//go:build windows\npackage a\nfunc F() {}")
  expect(keys).toContain(LookupKey.spaceName("go:", "F"))
})

test("a new file in a package does not concern its importers", async () => {
  const { lookups } = await analyzeFiles({
    "go.mod": "module shop",
    "cart/cart.go": "package cart\nfunc Add() {}",
    "main.go": 'package main\nimport _ "shop/cart"',
  })
  const concernsMain = (path) =>
    changedKeys(path, undefined, {}).some((key) => lookups.get("main.go").includes(hash32(key)))
  expect(["cart/notes.txt", "cart/total.go"].map(concernsMain)).toEqual([false, false])
})
