import { expect, test } from "bun:test"
import { Flag } from "../../../src/ir/facts"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("follows a package's re-exports, submodules and relative imports in a src layout", () =>
  checkCalls(`
    // file: src/shop/__init__.py
    from . import till
    from .stock import *
    stock./*call:count*/count()
    // file: src/shop/till.py
    def /*def:ring*/ring(): ...
    // file: src/shop/stock.py
    def /*def:count*/count(): ...
    // file: src/shop/back/office.py
    from ..till import /*import:src/shop/till.py*/ring as sound
    /*call:ring*/sound()
    // file: tests/test_shop.py
    import shop
    from shop import count
    shop.till./*call:ring*/ring(/*call:count*/count())
    def lazy():
        from shop.till import ring
        /*call:ring*/ring()
  `))

test("a module inside a package does not hide the standard one of its name", () =>
  checkCalls(`
    // file: pkg/__init__.py
    // file: pkg/json.py
    def loads(): ...
    // file: pkg/main.py
    import json
    json./*call:none*/loads()
  `))

test("finds a sibling project's package, and keeps an import that has a fallback", () =>
  checkCalls(`
    // file: libs/core/pyproject.toml
    // file: libs/core/src/core/__init__.py
    def /*def:boot*/boot(): ...
    // file: apps/web/main.py
    try:
        from core import boot
    except ImportError:
        boot = None
    /*call:boot*/boot()
  `))

test("flags as exported what __all__ lists, and its public members", async () => {
  const { facts } = await analyzeFiles({
    "a.py": '__all__ = ["A"]\nclass A:\n  def open(self): ...\n  def _shut(self): ...\ndef spare(): ...\n',
    "b.py": "def public():\n  def inner(): ...\ndef _private(): ...\n",
  })
  const exported = (path) => facts.get(path).decls.flatMap(({ name, flags }) => (flags & Flag.exported ? name : []))
  expect(exported("a.py")).toEqual(["A", "open"])
  expect(exported("b.py")).toEqual(["public"])
})
