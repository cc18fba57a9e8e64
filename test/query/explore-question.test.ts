import { expect, test } from "bun:test"
import { parseQuestion } from "../../src/query/explore/question"

test.each([
  ["Python", '  File "C:\\app\\shop\\cart.py", line 12, in total', "/app/shop/cart.py"],
  ["pytest", "shop/cart.py:12: in total", "shop/cart.py"],
  ["JavaScript", "    at Cart.total (/srv/src/cart.js:12:7)", "/srv/src/cart.js"],
  ["Java", "\tat shop.Cart.total(Cart.java:12)", "Cart.java"],
  ["C#", "   at Shop.Cart.total() in /src/Cart.cs:line 12", "/src/Cart.cs"],
  ["Go", "shop.(*Cart).total(0x1)\n\t/go/shop/cart.go:12 +0x1d", "/go/shop/cart.go"],
  ["Rust", "   3: shop::Cart::total\n             at ./src/cart.rs:12:9", "./src/cart.rs"],
  ["Ruby", "\tfrom /app/cart.rb:12:in `total'", "/app/cart.rb"],
  ["PHP", "#0 /srv/Cart.php(12): Cart->total()", "/srv/Cart.php"],
  ["gdb", "#1  0x0000555 in total (n=3) at src/cart.c:12", "src/cart.c"],
])("reads a frame of %s", (_, trace, path) => {
  for (const end of ["\n", "\r\n"]) {
    const { frames } = parseQuestion(`It fails\n${trace}\n`.replaceAll("\n", end))
    expect(frames).toEqual([{ path, line: 12, words: expect.arrayContaining(["total"]) }])
  }
})

test("frames are listed innermost first, whichever way the language prints them", () => {
  const paths = (text) => parseQuestion(text).frames.map(({ path }) => path)
  expect(paths('File "outer.py", line 1, in a\nFile "inner.py", line 2, in b')).toEqual(["inner.py", "outer.py"])
  expect(paths("at b (inner.js:2:1)\nat a (outer.js:1:1)")).toEqual(["inner.js", "outer.js"])
})

test("a template and a version dump give no words", () => {
  const report =
    "Cart empties\n<!-- Search first -->\n### Steps to reproduce\n- [x] I searched\nnumpy==1.2.3\nNode: v20.1.0"
  expect(parseQuestion(report).words.map(({ spelling }) => spelling)).toEqual(["cart", "empties"])
})

test("a long log keeps its two ends", () => {
  const { words, quotes } = parseQuestion(`Cart empties\n${"tick\n".repeat(50_000)}ValueError: the cart has gone stale`)
  expect(words[0].spelling).toBe("cart")
  expect([...quotes.keys()]).toEqual(["the cart has gone stale"])
})

test("an error's message is quoted, also inside a code block", () => {
  const { quotes } = parseQuestion("Cart empties\n```\nValueError: the cart has gone stale\n```")
  expect([...quotes.keys()]).toEqual(["the cart has gone stale"])
})
