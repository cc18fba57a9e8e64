import { beforeAll, expect, test } from "bun:test"
import { Sandbox, writeFiles } from "../support/sandbox"

const steps = (count) => Array.from({ length: count }, (_, at) => `    ledger.note(${at}, "entry")\n`).join("")
const twin = "def rinse_bottle():\n    return 1\n"

const FILES = {
  "shop/__init__.py": "from shop.cart.basket import Basket\n",
  "shop/cart/basket.py": `from shop.cart.tax import levy

class Basket:
    def total(self):
        return levy(self.net)
`,
  "shop/cart/tax.py": "def levy(net):\n    return net / RATES[net]\n\ndef rebate(net):\n    return -net\n",
  "shop/models.py": "def persist(row):\n    return row\n",
  "shop/widgets.py": "def paint_sprocket_gadget(sprocket, gadget):\n    return sprocket.gizmo + gadget.gizmo\n",
  "shop/invoice.py": `def round_invoice(ledger):\n${steps(60)}    return ledger\n`,
  "shop/limits.py": 'def cap(options):\n    return options.get("max_parcel_kilos")\n',
  "shop/web.py": `from flask import Flask
app = Flask(__name__)

@app.get("/orders/<int:number>")
def look(number):
    return number
`,
  "shop/boot.py": `import locale

def noop():
    pass

# The timezone is pinned before any worker forks.
locale.pin("timezone")
`,
  "scripts/seed.py": 'import sys\nsys.exit("the warehouse has not been stocked yet")\n',
  "shop/codes.py": "def mod97(text):\n    return int(text) % 97\n\ndef luhn(text):\n    return 0\n",
  "tests/test_codes.py": `from shop.codes import mod97

def test_bank_account_typo_is_caught():
    assert mod97("12") == 12
`,
  "docs/cards.md": "# Mistyped credit cards\n\nMistyped credit cards are spotted by `luhn`.\n",
  "src/page.ts": 'export function openPage() {\n  return fetch("/orders/7")\n}\n',
  "shop/b/twin.py": twin,
  "shop/a/twin.py": twin,
  "src/queue.ts": `interface Sink {
  take(job: string): void
}
class DiskSink implements Sink {
  take(job: string) {
    flushPage(job)
  }
}
export function acceptJob(jobs: string[]) {
  jobs.forEach(relay)
}
function relay(job: string) {
  const sink: Sink = lookUp()
  sink.take(job)
}
function flushPage(job: string) {}
`,
}

const sandbox = Sandbox.shared()
const project = sandbox.project(FILES)
beforeAll(() => sandbox.run(["index", project]))

const ask = (query) => sandbox.api("explore", { project, query })
const first = async (query) => (await ask(query)).symbols[0]
const textOf = (query) => sandbox.text("explore", { project, query })

test("the innermost frame of the project wins, by its function's name where the line has moved", async () => {
  const { symbols } = await ask(`It blows up
Traceback (most recent call last):
  File "/venv/site-packages/shop/cart/basket.py", line 5, in total
  File "/venv/site-packages/shop/cart/tax.py", line 5, in levy
  File "/home/me/myapp/models.py", line 2, in persist
ZeroDivisionError: oops`)
  expect(symbols.map(({ name }) => name).slice(0, 2)).toEqual(["levy", "total"])
  expect(symbols.map(({ name }) => name)).not.toContain("persist")
})

test("the title outweighs the reporter's code", async () => {
  const report = "Rebate is negative\n\n```\nsprocket = gadget.gizmo\npaint(sprocket, gadget, gizmo)\n```\n"
  expect((await first(report)).name).toBe("rebate")
})

test.each([
  ["a public name", "Wrong answer\n\nI call shop.Basket and get nonsense", "shop/cart/basket.py"],
  ["a module", "Wrong answer\n\nSomething in shop.cart.tax is off", "shop/cart/tax.py"],
  ["a link", "Wrong answer\n\nSee https://example.org/o/r/blob/main/shop/models.py#L2", "shop/models.py"],
  ["a setting", "max_parcel_kilos is ignored", "shop/limits.py"],
  ["a request", "GET /orders/42 gives 500", "shop/web.py"],
])("%s leads to its code", async (_, query, file) => {
  expect((await first(query)).file).toBe(file)
})

test("code outside any symbol is an answer", async () => {
  expect(await first("where is the timezone pinned?")).toMatchObject({ kind: "file", file: "shop/boot.py" })
  expect(await textOf("Error: the warehouse has not been stocked yet")).toContain("(top level)  scripts/seed.py:1-2")
})

test("tests and documents lend their words to the code that they are about", async () => {
  const names = async (query) => (await ask(query)).symbols.map(({ name }) => name)
  expect(await names("bank account typo")).toContain("mod97")
  expect(await names("mistyped credit cards")).toContain("luhn")
})

test("a question with two ends gives the chain, through a callback and an override", async () => {
  const text = await textOf("How does a job get from acceptJob to flushPage?")
  expect(text).toContain("acceptJob ⇢ relay → Sink.take ⇒ DiskSink.take → flushPage")
  expect(await textOf("How does flushPage reach acceptJob?")).toContain("No chain was found")
})

test("a chain crosses a request to its handler", async () => {
  const { flow, linked } = await ask("How does openPage() reach look()?")
  expect(linked).toBe(true)
  expect(flow[0].map(({ name }) => name)).toEqual(["openPage", "look"])
})

test("the best symbol is whole, and its tests are named", async () => {
  expect((await first("round_invoice")).source).toHaveLength(62)
  expect(await textOf("mod97")).toContain("tests/test_codes.py:3  test_bank_account_typo_is_caught  (reaches mod97)")
})

test("a weak match says so, and a good one does not", async () => {
  expect(await textOf("kubernetes ingress rebate")).toContain("Weak match: no code has kubernetes, ingress.")
  expect((await ask("where is an invoice rounded?")).weak).toBeUndefined()
})

test("ties go by place, whichever file was indexed last", async () => {
  const files = async () => (await ask("rinse bottle")).symbols.map(({ file }) => file)
  expect(await files()).toEqual(["shop/a/twin.py", "shop/b/twin.py"])
  writeFiles(project, { "shop/a/twin.py": `${twin}\n` })
  expect(await files()).toEqual(["shop/a/twin.py", "shop/b/twin.py"])
})
