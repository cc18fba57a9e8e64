import { expect, test } from "bun:test"
import { extract } from "../../src/languages/extract"
import { languageNamed } from "../../src/languages/registry"
import { outlineOf } from "./samples"

const titlesOf = async (path, source) => (await outlineOf(path, source)).decls.map(({ title }) => title)

test("an unclosed docstring does not turn the rest inside out", async () => {
  const source = 'def a():\n    """Half\n\ndef b():\n    """Whole."""\n\ndef c():\n    """Whole."""\n'
  expect(await titlesOf("a.py", source)).toEqual(expect.arrayContaining(["function b", "function c"]))
})

test("two broken functions cost nothing else, and the first is reported", async () => {
  const source = "function a() {\n  if (x) {\n}\nfunction b() {}\nfunction c() {\n  if (y) {\n}\nfunction d() {}\n"
  const { decls, incomplete } = await outlineOf("a.ts", source)
  expect(decls.map(({ name }) => name)).toEqual(["a", "b", "c", "d"])
  expect(incomplete).toBe("syntax error at line 2")
})

test("a small error that hides nothing is parsed once", async () => {
  const go = languageNamed("go")
  let walks = 0
  const counting = { ...go, lower: (root, facts) => ++walks && go.lower(root, facts) }
  const { incomplete } = await extract(counting, "a.go", "package a\nfunc a() {\n\tx := 1 2\n}\nfunc b() {}\n", 60_000)
  expect([walks, incomplete]).toEqual([1, "syntax error at line 3"])
})

test("heredocs and outdented labels do not mislead the search for a missing end", async () => {
  const source =
    "class A\n  def a\n    <<-TEXT\nif one\n  two\n    TEXT\n  end\nprivate\n  def b\n    1\n  def c\n  end\nend\n"
  expect(await titlesOf("a.rb", source)).toEqual(expect.arrayContaining(["class A", "method A.a", "method A.c"]))
})

test("an attempt that breaks a sound declaration is dropped", async () => {
  const sound =
    "interface A\n  extends Omit<\n      B\n    > {\n  a: 1\n}\nfunction b() {\n  const {\n    x,\n    y\n  } = z\n}\n"
  const titles = await titlesOf("a.ts", `${sound}function c() {\n  return 1\nfunction d() {}\n`)
  expect(titles).toEqual(expect.arrayContaining(["interface A", "function b", "function d"]))
})
