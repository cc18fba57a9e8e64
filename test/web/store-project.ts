export const OVERLOADS = "class Till {\n  void add(int units) {}\n  void add(String name) {}\n}\n"

const callers = Array.from({ length: 60 }, (_, at) => `export function caller${at}() { tick() }\n`)
const binaries = Array.from({ length: 55 }, (_, at) => [`assets/${at}.bin`, new Uint8Array(64)])

/** A project with something for each page of the dashboard. */
export const STORE = {
  "main.ts": 'import { Basket } from "./cart/cart"\nexport function main() { return new Basket().publishedAmount() }\n',
  "cart/cart.ts": `// TODO: count better, as ../notes says
export class Basket {
  count = 1
  clear() { this.count = 0 }
  publishedAmount() { return this.count }
}
`,
  "cart/cart.test.ts": 'import { main } from "../main"\ntest("amount", () => main())\n',
  "cart/empty.ts": "",
  "cart/many.ts": `export function tick() {}\n${callers.join("")}`,
  "cart/user.ts": 'export function loadUser() { return fetch("/users/7") }\n',
  "server/main.ts": "export const port = 80\n",
  "server/users.js": `const express = require("express")
const app = express()
app.get("/users/:id", show)
app.post("/orders", (request, response) => response.end())
function show(request, response) { response.end() }
`,
  "go.mod": "module store\n",
  "ring/a.go": "package ring\nfunc A() { B() }\n",
  "ring/b.go": "package ring\nfunc B() { A() }\n",
  "Till.java": OVERLOADS,
  ...Object.fromEntries(binaries),
}
