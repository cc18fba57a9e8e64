import { test } from "bun:test"
import { checkRoutes } from "./support"

test("express: mounts across files, constants, chains and wrappers", () =>
  checkRoutes(
    "express",
    `
    // file: app.js
    const express = require("express")
    const { PATHS, BASE } = require("./paths")
    const users = require("./users")
    const app = express()
    app.get(PATHS.health, guard, health)
    app.get("view engine")
    app.use(guard, require("./open"))
    app.use(BASE + "/users", guard, users)
    app.use(process.env.ADMIN_PATH, require("./admin")(db))
    require("./legacy")(app) // app.get("/retired", health)
    const sample = 'app.get("/quoted", health)'
    function health() {}
    function guard() {}
    // file: paths.js
    const ROOT = "/api"
    const BASE = \`\${ROOT}/v2\`
    const PATHS = { health: "/health" }
    module.exports = { BASE, PATHS }
    // file: users.js
    const router = require("express").Router()
    const handlers = require("./handlers")
    router.route("/:id").get(handlers.show).put(wrap(handlers.save))
    router.post(["/", "/new"], wrap(async (request) => cache.get("/key", request)))
    module.exports = router
    // file: handlers.js
    exports.show = () => {}
    exports.save = () => {}
    // file: open.js
    const { Router } = require("express")
    module.exports = Router().get("/open", (request, response) => {})
    // file: admin.js
    const express = require("express")
    module.exports = function (db) {
      const routes = express.Router()
      routes.delete("/cache", (request) => {})
      return routes
    }
    // file: legacy.js
    module.exports = (app) => {
      app.all("/old/*", (request) => {})
    }`,
    `GET /health health
     GET /open
     GET /api/v2/users/:id show
     PUT /api/v2/users/:id save
     POST /api/v2/users
     POST /api/v2/users/new
     DELETE {?}/cache
     ANY /old/*`,
  ))

test("express: routers in fields, in a table, and one whose mount cannot be seen", () =>
  checkRoutes(
    "express",
    `
    // file: app.ts
    import express from "express"
    import { Shop } from "./shop"
    import lost from "./lost"
    const app = express()
    app.use("/shop", new Shop().router)
    const listed = express.Router()
    listed.get("/row", () => {})
    const table = [{ path: "/table", route: listed }]
    table.forEach((row) => app.use(row.path, row.route))
    app.use(unknown.path, unknown.router)
    // file: shop.ts
    import { Router } from "express"
    export class Shop {
      router: Router
      constructor() {
        this.router = Router()
        this.router.get("/items", this.list.bind(this))
      }
      list() {}
    }
    // file: lost.ts
    import { Router } from "express"
    const router = Router()
    router.get("/found", () => {})
    export default router`,
    `GET /shop/items list
     GET /table/row
     GET {?}/found`,
  ))

test("hono: a factory's routers keep their own prefixes", () =>
  checkRoutes(
    "hono",
    `
    // file: app.ts
    import { Hono } from "hono"
    import books from "./books"
    const make = () => new Hono()
    const app = new Hono().basePath("/v1")
    const cats = make()
    const dogs = make()
    cats.get("/purr", (c) => c.text(c.get("user")))
    dogs.on(["PUT", "PATCH"], "/bark", (c) => c.text(""))
    app.route("/cats", cats).route("/dogs", dogs).route("/books", books)
    // file: books.ts
    import { Hono } from "hono"
    export default new Hono().get("/", list).delete("/:id", (c) => c.text("gone"))
    function list() {}`,
    `GET /v1/cats/purr
     PUT /v1/dogs/bark
     PATCH /v1/dogs/bark
     GET /v1/books list
     DELETE /v1/books/:id`,
  ))

test("fastify: plugins with prefixes", () =>
  checkRoutes(
    "fastify",
    `
    // file: app.ts
    import Fastify from "fastify"
    import { birds } from "./birds"
    const app = Fastify()
    app.register(async (scope) => {
      scope.get("/ping", { schema }, async () => "pong")
      scope.register(birds, { prefix: "/birds" })
    }, { prefix: "/api" })
    // file: birds.ts
    import type { FastifyInstance } from "fastify"
    export async function birds(instance: FastifyInstance) {
      instance.route({ method: ["GET", "HEAD"], url: "/:id", handler: show })
      instance.post("/", { schema, handler: show })
    }
    function show() {}`,
    `GET /api/ping
     GET /api/birds/:id show
     HEAD /api/birds/:id show
     POST /api/birds show`,
  ))

test("nestjs: each application has its own global prefix", () =>
  checkRoutes(
    "nestjs",
    `
    // file: one/package.json
    {}
    // file: one/main.ts
    import { NestFactory } from "@nestjs/core"
    const app = await NestFactory.create(Root)
    app.setGlobalPrefix("api")
    app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" })
    // file: one/gliders.ts
    import { Controller, Get, Param, Post } from "@nestjs/common"
    @Controller({ path: "gliders" })
    export class Gliders {
      @Get([":id", "by/:id"])
      find(@Param("id") id: string) {}
      @Post()
      @Version("2")
      launch() {}
    }
    // file: two/package.json
    {}
    // file: two/home.ts
    import { Controller, Get } from "@nestjs/common"
    @Controller()
    export class Home { @Get() index() {} }`,
    `GET /api/v1/gliders/:id find
     GET /api/v1/gliders/by/:id find
     POST /api/v2/gliders launch
     GET / index`,
  ))

test("nextjs: only in a package that depends on it", () =>
  checkRoutes(
    "nextjs",
    `
    // file: app/package.json
    { "dependencies": { "next": "15" } }
    // file: app/src/app/(shop)/api/kites/[id]/route.ts
    export async function GET() {}
    function both() {}
    export { both as PUT }
    // file: app/src/app/about/page.tsx
    export default function About() {}
    // file: app/src/app/_drafts/page.tsx
    export default function Draft() {}
    // file: app/pages/api/wind/index.js
    export default function wind() {}
    // file: app/pages/_app.js
    export default function App() {}
    // file: app/src/components/pages/Card.tsx
    export default function Card() {}
    // file: other/package.json
    { "dependencies": { "react": "19" } }
    // file: other/src/pages/Home.tsx
    export default function Home() {}`,
    `GET /api/kites/[id] GET
     PUT /api/kites/[id] both
     GET /about About
     ANY /api/wind wind`,
  ))

test("sveltekit: endpoints, loads and actions", () =>
  checkRoutes(
    "sveltekit",
    `
    // file: package.json
    { "devDependencies": { "@sveltejs/kit": "2" } }
    // file: src/routes/api/[id]/+server.ts
    export const POST = async () => {}
    // file: src/routes/(app)/login/+page.server.ts
    export function load() {}
    export const actions = {
      default: async () => {},
      leave: async () => {},
    }`,
    `POST /api/[id] POST
     GET /login load
     POST /login default
     POST /login?/leave leave`,
  ))
