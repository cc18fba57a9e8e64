import { afterAll, beforeAll, describe, expect, test } from "bun:test"
import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Browser, Page } from "playwright-core"
import { launchChromium } from "../support/browser"
import { childrenOf, indexFile } from "../support/processes"
import { chainOfModules, lacks, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"
import { OVERLOADS, STORE } from "./store-project"

const MARKUP = "<img src=x onerror=alert(1)>"
const WAIT_MS = 20_000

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
    page.setDefaultTimeout(WAIT_MS)
    page.on("pageerror", (error) => complaints.push(error.message))
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && complaints.push(message.text()))
    page.on("request", (request) => request.url().startsWith(origin) || complaints.push(request.url()))
    await page.goto(url)
  }, 60_000)
  afterAll(() => browser.close())

  const panel = (name) => page.getByRole("region", { name, exact: true })
  const shows = (locator, text) => until(async () => (await locator.allTextContents()).join().includes(text), WAIT_MS)
  const link = (name, within = page) => within.getByRole("link", { name, exact: true })
  const open = (name, parameters = {}) =>
    page.goto(`${origin}/ui#/${name}?${new URLSearchParams({ project: "store", ...parameters })}`)
  async function act(card, action, answer = action) {
    await card.locator("header").getByRole("button", { name: action }).click()
    await page.getByRole("dialog").getByRole("button", { name: answer }).click()
  }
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
    await page.locator(".diagram").waitFor()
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
    await shows(panel("Callers"), "quote")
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
    expect(await page.getByRole("alert").textContent()).toStartWith("symbol absent not found. It may have been renamed")
    await link("Search for absent").click()
    await shows(page.locator("main"), "No symbol, file or text was found")
    await open("search", { project: "nowhere" })
    await shows(page.getByRole("alert"), "No project is named nowhere.See all projects")
    const stranger = await browser.newPage()
    await stranger.goto(origin)
    expect(await stranger.getByRole("alert").textContent()).toContain("Run cairn ui")
    await stranger.close()
  })

  test("reindexes and deletes only after confirmation", async () => {
    const snapshot = async () => (await sandbox.api("index_status", { project, passive: true })).snapshot
    const card = page.locator(".project")
    const before = await snapshot()
    await page.goto(`${origin}/ui#/overview`)
    await act(card, "Delete", "Cancel")
    expect(await snapshot()).toBe(before)
    await act(card, "Reindex")
    await until(async () => (await snapshot()) !== before)
    await act(card, "Delete")
    await shows(page.locator("main"), "No project is indexed yet")
  })

  describe("on a project that changes", () => {
    const store = sandbox.repository(STORE, "store")
    const showMore = (within) => within.getByRole("button", { name: "Show more" }).click()
    const hasLinks = (within, count) => until(async () => (await within.getByRole("link").count()) === count, WAIT_MS)
    beforeAll(() => sandbox.api("index_repository", { project: store }), 60_000)

    test.each([
      ["/users/:id", "Text", "server/users.js:3"],
      ["// TODO:", "Text", "cart/cart.ts:1"],
      ["../notes", "Text", "cart/cart.ts:1"],
      ["ishedAm", "Symbols", "Basket.publishedAmount"],
      ["Basket.pub", "Symbols", "Basket.publishedAmount"],
      ["empty.ts", "Files", "cart/empty.ts"],
    ])("a search for %s finds it", async (q, group, found) => {
      await open("search", { q })
      await shows(panel(group), found)
    })

    test("Enter opens the best result, though it has not come yet", async () => {
      await open("search")
      await page.getByRole("searchbox").waitFor()
      await page.keyboard.type("cart.ts\n")
      await shows(panel("cart.ts"), "class Basket")
    })

    test("a name in the source leads to its declaration, and that lists its uses by role", async () => {
      await link("count", page.locator(".source > div", { hasText: "return this.count" })).click()
      await shows(page.locator("h1"), "Basket.count")
      await shows(panel("Uses"), "Lines with the name4This symbol3Other symbols0Libraries0Comments and text1")
      await shows(panel("Uses").getByRole("listitem"), "return this.count")
      await page.getByRole("button", { name: "Writes 1" }).click()
      await shows(panel("Uses").getByRole("listitem"), "this.count = 0")
    })

    test("long lists go on, and Back returns to the same place in one", async () => {
      await open("search", { q: "tick()" })
      await showMore(panel("Text"))
      await hasLinks(panel("Text"), 61)
      await open("symbol", { id: "tick" })
      await showMore(panel("Callers"))
      const last = link("caller59", panel("Callers"))
      await last.scrollIntoViewIfNeeded()
      const scroll = await page.evaluate(() => scrollY)
      expect(scroll).toBeGreaterThan(1000)
      await last.click()
      await until(async () => (await page.title()) === "caller59 · cart/many.ts · store · cairn")
      await page.goBack()
      await until(async () => (await page.evaluate(() => scrollY)) === scroll, WAIT_MS)
      expect(await page.evaluate(() => document.activeElement.textContent)).toBe("caller59")
      expect(await page.title()).toBe("tick · cart/many.ts · store · cairn")
      await open("overview")
      await page.getByText("55 files not fully indexed").click()
      await showMore(panel("store"))
      await until(async () => (await panel("store").getByRole("row").count()) === 55)
    })

    test("the top level leads to its files, and an empty file is shown as one", async () => {
      await open("architecture")
      await page.locator(".diagram a", { hasText: "(top level)" }).click()
      await shows(panel("Files"), "main.ts")
      await page.getByRole("link", { name: "cart/" }).click()
      await page.getByRole("link", { name: "empty.ts" }).click()
      await shows(panel("empty.ts"), "This file is empty")
    })

    test("arrows that go round are listed as a cycle", async () => {
      await open("architecture", { path: "ring" })
      await shows(panel("Cycles"), "ring/a.go → ring/b.go → ring/a.go")
      expect(await page.locator(".diagram .arrow.cyclic").count()).toBe(2)
    })

    test("a route leads to its handler and its clients", async () => {
      await link("Routes").click()
      await page.getByLabel("Filter routes").fill("get users")
      await until(async () => (await panel("Routes").getByRole("row").count()) === 2)
      await link("show").click()
      await shows(panel("Source"), "function show")
      await page.goBack()
      await link("GET /users/:id").click()
      await shows(panel("Clients"), "loadUser")
    })

    test("the working tree's changes are shown with what they affect and the tests to run", async () => {
      await link("Changes").click()
      await shows(page.locator("main"), "No code has changed")
      writeFiles(store, { "cart/cart.ts": STORE["cart/cart.ts"].replace("return this.count", "return this.count + 1") })
      await page.getByRole("button", { name: "Compare" }).click()
      await shows(panel("Changed"), "Basket.publishedAmount")
      await shows(panel("Affected"), "main")
      await shows(panel("Tests to run"), "cart/cart.test.ts")
    })

    test("a bookmark stays with its overload", async () => {
      await open("file", { path: "Till.java" })
      await link("add", page.locator(".source > div", { hasText: "String name" })).click()
      await shows(panel("Source"), "String name")
      writeFiles(store, { "Till.java": OVERLOADS.replace("{\n", "{\n  void add(long cents) {}\n") })
      await page.reload()
      await shows(page.locator(".title"), "Till.java:4")
      await shows(panel("Source"), "String name")
    })

    test("a link to a deleted file says so, and does not show its namesake", async () => {
      rmSync(join(store, "main.ts"))
      await open("file", { path: "main.ts" })
      await shows(page.getByRole("alert"), "main.ts is not in the index")
      await link("Search for main.ts").click()
      await shows(panel("Files"), "server/main.ts")
    })

    test("an agent is shown with its host, its project, its last question and whether it runs", async () => {
      const agent = panel("Agents").getByRole("listitem").filter({ hasText: "some-editor" })
      await open("overview")
      {
        await using client = new StdioClient(sandbox, { cwd: store })
        const clientInfo = { name: "some-editor", version: "1" }
        await client.request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo })
        await client.text("trace_path", { symbol: "tick" })
        await shows(agent, "runningstore · 1 call")
        await shows(agent, "trace_path tick")
      }
      await shows(agent, "ended")
    })
  })

  describe("with many projects", () => {
    const names = Array.from({ length: 10 }, (_, at) => `part${at}`)
    const long = "a-very-long-name-".repeat(12)
    const summaryOf = async (name) => (await sandbox.api("list_projects", {})).projects.find((one) => one.name === name)
    const badgeOf = (name) => panel(name).locator("header .badge")
    beforeAll(async () => {
      for (const name of [...names, long])
        await sandbox.api("index_repository", { project: sandbox.project({ "a.txt": name }, name) })
    }, 60_000)

    test("they are paged and filtered, and a long name stays in its card", async () => {
      await shows(page.locator("main"), "10 of 12")
      await page.getByLabel("Filter projects").fill("very-long")
      await until(async () => (await page.locator(".project").count()) === 1)
      const [card, button] = [await panel(long).boundingBox(), await panel(long).getByText("Delete").boundingBox()]
      expect(button.x + button.width).toBeLessThan(card.x + card.width)
      expect((await panel(long).getByRole("heading").boundingBox()).height).toBeLessThan(30)
    })

    test("rebuilds wait in a visible queue, and outlast a reload", async () => {
      const six = names.slice(0, 6)
      const snapshotOf = async (project) => (await sandbox.api("index_status", { project, passive: true })).snapshot
      const before = await Promise.all(six.map(snapshotOf))
      await page.getByLabel("Filter projects").fill("part")
      {
        using _ = holdBuilds()
        for (const name of six) await act(panel(name), "Reindex")
        await page.reload()
        await shows(panel("Build queue"), "part5waiting")
        await shows(badgeOf("part5"), "queued")
      }
      await panel("Build queue").waitFor({ state: "detached" })
      for (const [at, name] of six.entries()) expect(await snapshotOf(name)).not.toBe(before[at])
      expect(await page.getByRole("alert").count()).toBe(0)
    })

    /** Stops each worker that the daemon starts, until it is disposed of. */
    function holdBuilds() {
      const held = new Set()
      const signal = (pid, name) => Bun.spawnSync(["kill", name, String(pid)])
      const timer = setInterval(() => {
        for (const pid of new Set(childrenOf(sandbox.daemon.pid)).difference(held)) {
          held.add(pid)
          signal(pid, "-STOP")
        }
      }, 100)
      return {
        [Symbol.dispose]() {
          clearInterval(timer)
          for (const pid of held) signal(pid, "-CONT")
        },
      }
    }

    test("a build that its caller leaves is no failure", async () => {
      const project = sandbox.project(chainOfModules(300), "left")
      const leaving = new AbortController()
      const asked = sandbox.api("index_repository", { project }, { signal: leaving.signal }).catch(() => undefined)
      await until(async () => ![undefined, "waiting"].includes((await summaryOf("left"))?.watch?.building?.phase))
      leaving.abort()
      await asked
      await until(async () => (await summaryOf("left")).state !== "building")
      expect((await summaryOf("left")).watch.failure).toBeUndefined()
    })

    test("a folder that is gone and a damaged index say so, and what to do", async () => {
      await page.getByLabel("Filter projects").fill("part")
      rmSync(join(sandbox.dir, "part6"), { recursive: true })
      writeFileSync(indexFile(sandbox.home, "part7"), "damaged".repeat(2000))
      await shows(badgeOf("part6"), "folder gone")
      await shows(panel("part6"), "Put it back, or Delete this index")
      await shows(badgeOf("part7"), "damaged")
      await act(panel("part7"), "Reindex")
      await shows(badgeOf("part7"), "ready")
      await panel("part7").getByRole("alert").waitFor({ state: "detached" })
    })
  })

  test("a frozen daemon is called out until it answers again", async () => {
    const { pid } = sandbox.daemon
    process.kill(pid, "SIGSTOP")
    await shows(page.locator(".silence"), "Not answering since").finally(() => process.kill(pid, "SIGCONT"))
    await page.locator(".silence").waitFor({ state: "detached" })
  })

  test("threw nothing, broke no policy and asked no other host", () => {
    expect(complaints).toEqual([])
  })
})
