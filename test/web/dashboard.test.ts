import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import type { Browser, Page } from "playwright-core"
import { launchChromium } from "../support/browser"
import { lacks, Sandbox, until } from "../support/sandbox"

const MARKUP = "<img src=x onerror=alert(1)>"

describe.skipIf(lacks("chromium"))("the dashboard", () => {
  const sandbox = Sandbox.shared()
  const project = sandbox.project(
    {
      "core/cart.ts": `import { audit } from "../log/audit"
export interface Priced { total(): number }
export class Cart implements Priced {
  total() { return audit() }
}
export function checkout(cart: Cart) { return cart.total() }
export function quote(priced: Priced) { return priced.total() }
`,
      "log/audit.ts": `import "../core/cart"\nexport function audit() { return 1 }\n`,
      [`${MARKUP}/${MARKUP}.ts`]: `import { audit } from "../log/audit"
export class Page {
  "${MARKUP}"() { return audit() } // </script>${MARKUP}
}
`,
      [`${MARKUP}.bin`]: new Uint8Array(64),
    },
    `shop${MARKUP}`,
  )
  const complaints = []
  let browser: Browser
  let page: Page
  let origin: string

  beforeAll(async () => {
    const url = (await sandbox.run(["ui", "--no-open"])).stdout.trim()
    origin = new URL(url).origin
    browser = await launchChromium()
    page = await (await browser.newContext()).newPage()
    page.on("pageerror", (error) => complaints.push(error.message))
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && complaints.push(message.text()))
    page.on("request", (request) => request.url().startsWith(origin) || complaints.push(request.url()))
    await page.goto(url)
  }, 60_000)
  afterAll(() => browser.close())

  const panel = (name) => page.getByRole("region", { name, exact: true })
  const shows = (locator, text) => until(async () => (await locator.allTextContents()).join().includes(text), 20_000)
  async function search(words) {
    await page.getByRole("link", { name: "Search", exact: true }).click()
    await page.getByRole("searchbox").fill(words)
    await page.locator('[aria-busy="false"] .result').first().waitFor()
  }

  test("starts empty, without the code in its address, and follows what agents do", async () => {
    await shows(page.locator("main"), "No project is indexed yet")
    expect(page.url()).toBe(`${origin}/ui`)
    expect(await page.evaluate(() => document.cookie)).toBe("")
    await sandbox.run(["index", project])
    await shows(page.locator(".project"), "1 file not fully indexed")
    await shows(panel("Recent calls"), "index_repository")
    expect(await panel("Recent calls").textContent()).not.toContain("list_projects")
  })

  test("searches by keyboard, and clicks through the call graph", async () => {
    await page.keyboard.press("/")
    await page.getByRole("searchbox").pressSequentially("Cart.total")
    await page.locator('[aria-busy="false"] .chosen', { hasText: "Cart.total" }).waitFor()
    await page.keyboard.press("Enter")
    await shows(panel("Callers"), "through Priced.total")
    expect(await page.locator(".diagram .arrow.via").count()).toBe(1)
    expect(await page.locator(".source .keyword").first().textContent()).toBe("return")
    await page.locator(".diagram a", { hasText: "quote" }).click()
    await shows(page.locator("h1"), "quote")
    await page.reload()
    await panel("Callees").getByRole("link", { name: "Priced.total", exact: true }).click()
    await shows(panel("Implementations"), "Cart.total")
  })

  test("a name with two definitions shows one, and links to the other", async () => {
    await page.goto(`${origin}/ui#/symbol?id=total`)
    await shows(page.locator("h1"), "Priced.total")
    expect(await panel("Callers").getByRole("listitem").count()).toBe(1)
    await page.getByRole("link", { name: "core/cart.ts:4" }).click()
    await shows(page.locator("h1"), "Cart.total")
  })

  test("a text hit opens its line", async () => {
    await search("return 1")
    await panel("Text").getByRole("link").click()
    await shows(page.locator(".marked"), "export function audit() { return 1 }")
    expect(page.url()).toContain("line=2")
  })

  test("markup in names and text stays text on every page", async () => {
    const isText = async (locator) => {
      await shows(locator, MARKUP)
      expect(await page.locator("main img, main script").count()).toBe(0)
    }
    await search("onerror")
    await isText(panel("Text"))
    await panel("Text").getByRole("link").click()
    await isText(page.locator(".source"))
    await panel("Outline").getByRole("link", { name: "onerror" }).click()
    await isText(page.locator(".diagram"))
    await isText(page.locator("h1"))
    await page.getByRole("link", { name: "Architecture" }).click()
    await shows(panel("Cycles"), "core → log")
    await isText(page.locator(".diagram"))
    expect(await page.locator(".diagram .arrow.cyclic").count()).toBe(2)
    await page.getByRole("link", { name: "Overview" }).click()
    await isText(page.locator("details"))
  })

  test("follows the system's theme until one is chosen", async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    const light = await background()
    await page.emulateMedia({ colorScheme: "dark" })
    expect(await background()).not.toBe(light)
    await page.getByLabel("Theme").selectOption("light")
    await until(async () => (await background()) === light)
  })

  test("says what went wrong", async () => {
    await page.goto(`${origin}/ui#/symbol?id=absent`)
    expect(await page.getByRole("alert").textContent()).toContain("symbol absent not found")
    const stranger = await browser.newPage()
    await stranger.goto(`${origin}/ui`)
    expect(await stranger.getByRole("alert").textContent()).toContain("Run cairn ui")
    await stranger.close()
  })

  test("reindexes and deletes only after confirmation", async () => {
    const snapshot = async () => (await sandbox.api("index_status", { project, passive: true })).snapshot
    const act = async (action, answer) => {
      await page.locator(".project > header").getByRole("button", { name: action }).click()
      await page.getByRole("dialog").getByRole("button", { name: answer }).click()
    }
    const before = await snapshot()
    await page.goto(`${origin}/ui#/overview`)
    await act("Delete", "Cancel")
    expect(await snapshot()).toBe(before)
    await act("Reindex", "Reindex")
    await until(async () => (await snapshot()) !== before)
    await act("Delete", "Delete")
    await shows(page.locator("main"), "No project is indexed yet")
  })

  test("threw nothing, broke no policy and asked no other host", () => {
    expect(complaints).toEqual([])
  })
})
