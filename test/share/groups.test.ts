import { beforeAll, expect, test } from "bun:test"
import { rmSync } from "node:fs"
import { parseFixture } from "../support/fixture"
import { Sandbox, writeFiles } from "../support/sandbox"

const MEMBERS = {
  money: `
    // file: package.json
    { "name": "@shop/money" }
    // file: index.ts
    export function round(value) { return value }
    export function total(lines) { return round(lines) }
    // file: prices/__init__.py
    def discount(): pass
    // file: go.mod
    module example.test/money
    // file: tax/tax.go
    package tax
    func Rate() {}
    // file: Cargo.toml
    [package]
    name = "shop-money"
    // file: src/lib.rs
    pub fn cents() {}
    // file: src/main/java/shop/money/Coin.java
    package shop.money;
    public class Coin {}`,
  orders: `
    // file: app.ts
    import express from "express"
    import { total as sum } from "@shop/money"
    import { round } from "lodash"
    function showOrder() { return sum([]) + round(1) }
    express().get("/orders/:id", showOrder)
    // file: server.py
    import stock_pb2_grpc
    from prices import discount
    class Shelf(stock_pb2_grpc.StockServicer):
        def Count(self, request, context): return discount()
    // file: main.go
    package main
    import "example.test/money/tax"
    func main() { tax.Rate() }
    // file: main.rs
    fn main() { shop_money::cents() }
    use shop_money::cents;
    // file: Till.java
    import shop.money.Coin;
    class Till { Coin coin; }`,
  storefront: `
    // file: page.ts
    export function loadOrder(id) { return fetch(\`/orders/\${id}\`) }
    export function page() { loadOrder(1) }
    export const total = "unrelated"
    // file: page.test.ts
    import { page } from "./page"
    test("shows", () => page())
    // file: client.py
    import stock_pb2_grpc
    def count(channel): return stock_pb2_grpc.StockStub(channel).Count(None)`,
}

const sandbox = Sandbox.shared()
const roots = Object.fromEntries(
  Object.entries(MEMBERS).map(([name, text]) => [name, sandbox.repository(parseFixture(text).files, name)]),
)
const ask = (tool, args, init) => sandbox.api(tool, { project: "shop", ...args }, init)
const sites = async (args) =>
  (await ask("trace_path", args)).edges.map(
    ({ depth, project, file, from, confidence }) => `${depth} ${project} ${file} ${from.name} ${confidence}`,
  )

beforeAll(async () => {
  await sandbox.run(["daemon", "start"])
  expect((await sandbox.run(["group", "set", "shop", ...Object.values(roots)])).status).toBe(0)
})

test("a search indexes the members, and merges, labels and pages their hits", async () => {
  const all = await ask("search_code", { pattern: "total" })
  expect(all.matches.map(({ project }) => project)).toEqual(["money", "orders", "storefront"])
  expect(all).toMatchObject({ project: "shop", total: 3 })
  expect(await ask("search_code", { pattern: "total", offset: 1, limit: 1 })).toMatchObject({
    matches: [all.matches[1]],
    nextOffset: 2,
  })
  expect((await ask("search_graph", { query: "total" })).symbols.map(({ project }) => project)).toEqual([
    "money",
    "storefront",
  ])
})

test("a trace crosses from a package to its importers, and on from a route to its clients", async () => {
  expect(await sites({ symbol: "round", depth: 4 })).toEqual([
    "1 money index.ts total certain",
    "2 orders app.ts showOrder certain",
    "3 orders app.ts GET /orders/:id certain",
    "4 storefront page.ts loadOrder certain",
    "3 storefront page.ts loadOrder certain",
    "4 storefront page.ts page certain",
  ])
  expect(await sandbox.text("trace_path", { project: "shop", symbol: "showOrder" })).toContain(
    "[storefront] page.ts:1 loadOrder [by http]",
  )
})

test("packages of other languages cross too, and so does an RPC", async () => {
  expect(await sites({ symbol: "discount", depth: 2 })).toEqual([
    "1 orders server.py Count certain",
    "2 storefront client.py count certain",
  ])
  expect(await sites({ symbol: "Rate" })).toEqual(["1 orders main.go main certain"])
  expect(await sites({ symbol: "cents" })).toEqual(["1 orders main.rs main certain"])
  expect(await sites({ symbol: "Coin", relation: "references" })).toContain("1 orders Till.java Till certain")
})

test("a change reaches the dependents and tests of the other members", async () => {
  writeFiles(roots.money, {
    "index.ts":
      "export function round(value) { return -value }\nexport function total(lines) { return round(lines) }\n",
  })
  const { changed, affected, tests } = await ask("detect_changes", {})
  expect(changed).toMatchObject([{ project: "money", name: "round" }])
  expect(affected.map(({ project, name }) => `${project} ${name}`)).toEqual(
    expect.arrayContaining(["money total", "orders showOrder", "storefront loadOrder", "storefront page"]),
  )
  expect(tests).toMatchObject([{ project: "storefront", file: "page.test.ts", confidence: "certain" }])
  expect((await sandbox.run(["impact", "--project", "shop", "--tests-only"])).stdout).toBe(
    `${roots.storefront}/page.test.ts\n`,
  )
})

test("a limited token sees only its own member, and nothing of the others", async () => {
  const token = (await sandbox.run(["token", "create", "--project", roots.money])).stdout.trim()
  const limited = { headers: { authorization: `Bearer ${token}` } }
  const answers = [
    await ask("search_code", { pattern: "total" }, limited),
    await ask("trace_path", { symbol: "total" }, limited),
  ]
  expect(answers.map(({ total }) => total)).toEqual([1, 0])
  expect(JSON.stringify(answers)).not.toMatch(/orders|storefront/)
})

test("a member that is gone is named, and other tools say that they take no group", async () => {
  rmSync(roots.orders, { recursive: true })
  expect(await ask("search_code", { pattern: "total" })).toMatchObject({
    total: 2,
    unanswered: [`orders (${roots.orders} is gone)`],
  })
  expect((await ask("get_outline", {})).error.message).toContain("stands for several projects")
  expect((await sandbox.run(["group", "set", "money", roots.money])).stderr).toContain("a project is named money")
  await sandbox.run(["group", "remove", "shop"])
  expect((await sandbox.run(["group"])).stdout).toBe("0 groups\n")
})
