import { beforeAll, expect, test } from "bun:test"
import { parseFixture } from "../support/fixture"
import { Sandbox } from "../support/sandbox"

const { files } = parseFixture(`
  // file: express/app.js
  import express from "express"
  import axios from "axios"
  import { users } from "./users.js"
  const app = express()
  function health(req, res) {}
  app.get("/health", health)
  app.post(
    "/login",
    limit({ max: 5, paths: ["a", "b"] }),
    (req, res) => res.send(cache.get("/login", health)),
  )
  // app.get("/retired", health)
  app.get("view engine")
  axios.get("/remote", options)
  app.use("/api/users", users)
  // file: express/users.js
  import { Router } from "express"
  import { showUser as show, saveUser } from "./handlers.js"
  export const users = Router()
  users.route("/:id").get(show).put(auth, saveUser)
  // file: express/handlers.js
  export function showUser() {}
  export function saveUser() {}
  // file: hono/app.ts
  import { Hono } from "hono"
  function listBooks() {}
  const books = new Hono().get("/", listBooks).delete("/:id", (c) => c.text("gone"))
  const app = new Hono().basePath("/v1")
  app.on(["PUT", "PATCH"], "/shelf", listBooks)
  app.route("/books", books)
  // file: flask/site.py
  from flask import Blueprint, Flask
  app = Flask(__name__)
  blog = Blueprint("blog", __name__, url_prefix="/blog")
  @app.route("/", methods=["GET", "POST"])
  @login_required
  def index(): pass
  @blog.get("/<int:id>")
  def post(id): pass
  def about(): pass
  app.add_url_rule("/about", view_func=about)
  app.register_blueprint(blog, url_prefix="/news")
  // file: api/__init__.py
  // file: api/main.py
  from fastapi import FastAPI
  from api import items
  app = FastAPI()
  app.include_router(items.router, prefix="/v2")
  // file: api/items.py
  from fastapi import APIRouter
  router = APIRouter(prefix="/items")
  @router.put(
      "/{id}",
      status_code=201,
  )
  async def put_item(id): pass
  // file: polls/__init__.py
  // file: polls/root.py
  from django.urls import include, path
  urlpatterns = [path("polls/", include("polls.urls"))]
  // file: polls/urls.py
  from django.urls import include, path, re_path
  from . import views
  """For example: path("old/", views.vote)"""
  urlpatterns = [
      path("", views.Index.as_view(), name="index"),
      path("<int:id>/", include([re_path(r"^vote/$", guard(views.vote))])),
  ]
  // file: polls/views.py
  class Index: pass
  def vote(request): pass
  // file: gin/go.mod
  module example.com/gin
  // file: gin/main.go
  package main
  import "github.com/gin-gonic/gin"
  func ping(c *gin.Context) {}
  func main() {
    r := gin.Default()
    r.GET("/ping", ping)
    v1 := r.Group("/v1")
    admin := v1.Group("/admin")
    admin.Handle("DELETE", "/cache", func(c *gin.Context) {})
  }
  // file: spring/Orders.java
  import org.springframework.web.bind.annotation.*;
  @RequestMapping("/orders")
  @RestController
  public class Orders {
    @GetMapping
    public String list() { return ""; }
    @RequestMapping(value = {"/{id}", "/by/{id}"}, method = RequestMethod.PUT)
    public void replace(@PathVariable("id") long id) {}
    @PostMapping(path = "/new", produces = "text/plain")
    public void create() {}
  }
`)

const EXPECTED = {
  express: ["GET /health health", "POST /login", "GET /api/users/:id showUser", "PUT /api/users/:id saveUser"],
  hono: ["GET /v1/books listBooks", "DELETE /v1/books/:id", "PUT /v1/shelf listBooks", "PATCH /v1/shelf listBooks"],
  flask: ["GET / index", "POST / index", "GET /news/<int:id> post", "GET /about about"],
  fastapi: ["PUT /v2/items/{id} put_item"],
  django: ["ANY /polls/ Index", "ANY /polls/<int:id>/vote/ vote"],
  gin: ["GET /ping ping", "DELETE /v1/admin/cache"],
  spring: [
    "GET /orders Orders.list",
    "PUT /orders/{id} Orders.replace",
    "PUT /orders/by/{id} Orders.replace",
    "POST /orders/new Orders.create",
  ],
}

const sandbox = Sandbox.shared()
let routes = []
beforeAll(async () => {
  routes = (await sandbox.call("get_architecture", { project: sandbox.project(files), aspects: ["routes"] })).routes
})

test.each(Object.keys(EXPECTED))("finds the routes of %s, with their prefixes and handlers", (name) => {
  const found = routes.filter(({ framework }) => framework === name)
  expect(found.map(({ method, path, handler }) => `${method} ${path} ${handler?.qualifiedName ?? ""}`.trim())).toEqual(
    EXPECTED[name],
  )
})
