import { test } from "bun:test"
import { checkRoutes } from "./support"

const GO_MOD = "// file: go.mod\n    module example.test/app"

test("gin: groups that are passed to functions, methods and interfaces", () =>
  checkRoutes(
    "gin",
    `
    ${GO_MOD}
    // file: main.go
    package main
    import "github.com/gin-gonic/gin"
    const version = "/v1"
    type Module interface { Mount(g *gin.RouterGroup) }
    type Goats struct{}
    func (h *Goats) Mount(g *gin.RouterGroup) { g.GET("goats", auth(), h.List) }
    func (h *Goats) List(c *gin.Context) {}
    func orphan(g *gin.RouterGroup) { g.POST("/lost", func(c *gin.Context) {}) }
    func admin(g *gin.RouterGroup) { g.Handle(http.MethodDelete, "/cache", purge(db)) }
    func purge(db int) gin.HandlerFunc { return nil }
    func run(module Module) {
      r := gin.Default()
      v1 := r.Group(version)
      module.Mount(v1)
      admin(v1.Group("/admin").Use(auth()))
    }`,
    `GET /v1/goats List
     DELETE /v1/admin/cache purge
     POST {?}/lost`,
  ))

test("echo: the handler comes before the middleware, and the router may be a field", () =>
  checkRoutes(
    "echo",
    `
    ${GO_MOD}
    // file: main.go
    package main
    import "github.com/labstack/echo/v4"
    type Server struct { api *echo.Group }
    func New() *Server { return &Server{api: echo.New().Group("/api")} }
    func show(c echo.Context) error { return nil }
    func guard() {}
    func (s *Server) routes() { s.api.GET("/goats/:id", show, guard) }`,
    "GET /api/goats/:id show",
  ))

test("chi: Route, Group, With and Mount", () =>
  checkRoutes(
    "chi",
    `
    ${GO_MOD}
    // file: rooms.go
    package house
    import "github.com/go-chi/chi/v5"
    func Rooms() http.Handler {
      r := chi.NewRouter()
      r.Route("/cellar", func(cellar chi.Router) {
        cellar.Group(func(r chi.Router) { r.With(guard).Get("/casks/{id}", show) })
        cellar.Route("/racks", racks)
      })
      r.Mount("/attic", attic())
      cache.Get("/key", show)
      return r
    }
    func racks(r chi.Router) { r.Method("PUT", "/", show) }
    func attic() http.Handler {
      r := chi.NewRouter()
      r.Post("/trunks", show)
      return r
    }
    func show() {}`,
    `GET /cellar/casks/{id} show
     PUT /cellar/racks show
     POST /attic/trunks show`,
  ))

test("net/http and gorilla: patterns, stripped prefixes and subrouters", () =>
  checkRoutes(
    "net/http",
    `
    ${GO_MOD}
    // file: doors.go
    package house
    import ("net/http"; "github.com/gorilla/mux")
    func Doors() {
      api := http.NewServeMux()
      api.HandleFunc("GET example.test/doors/{name}", show)
      http.Handle("/api/", http.StripPrefix("/api", api))
      http.Handle("/any", http.HandlerFunc(show))
      old := mux.NewRouter().PathPrefix("/old").Subrouter()
      old.HandleFunc("/keys", show).Methods("PUT", http.MethodPost)
      events.Handle("opened", show)
    }
    func show() {}`,
    `GET /api/doors/{name} show
     ANY /any show
     PUT /old/keys show
     POST /old/keys show`,
  ))

const CARGO = '// file: Cargo.toml\n    [package]\n    name = "quarry"'

test("axum: nested and merged routers", () =>
  checkRoutes(
    "axum",
    `
    ${CARGO}
    // file: src/lib.rs
    mod slabs;
    use axum::Router;
    pub fn app() -> Router {
        let mut api = Router::new().merge(slabs::router());
        api = api.route("/ping", axum::routing::any(|| async {}));
        Router::new().nest("/quarry", api.layer(cors())).with_state(())
    }
    // file: src/slabs.rs
    use axum::{routing::get, Router};
    pub fn router() -> Router {
        Router::new().route("/slabs", get(list).post(cut))
    }
    async fn list() {}
    async fn cut() {}`,
    `GET /quarry/slabs list
     POST /quarry/slabs cut
     ANY /quarry/ping`,
  ))

test("actix: attributes, scopes, resources and configuration", () =>
  checkRoutes(
    "actix",
    `
    ${CARGO}
    // file: src/main.rs
    use actix_web::{get, web, App};
    #[get("/{id}")]
    async fn show() {}
    #[actix_web::route("/both", method = "PUT", method = "POST")]
    async fn both() {}
    async fn cut() {}
    fn slabs(config: &mut web::ServiceConfig) {
        config.service(web::resource("/slabs").route(web::post().to(cut)));
    }
    fn main() {
        App::new().service(both).service(web::scope("/api").service(show).configure(slabs)).route("/", web::get().to(cut));
    }`,
    `GET /api/{id} show
     PUT /both both
     POST /both both
     POST /api/slabs cut
     GET / cut`,
  ))

test("spring: constants, several paths, a base's prefix, and Kotlin", () =>
  checkRoutes(
    "spring",
    `
    // file: Paths.java
    class Paths {
      static final String API = "/api";
      static final String ORDERS = API + "/orders";
    }
    // file: Orders.java
    @RequestMapping(Paths.ORDERS)
    public class Orders {
      @GetMapping
      public String list() { return ""; }
      @RequestMapping(value = {"/{id}", "/by/{id}"}, method = RequestMethod.PUT)
      public void replace(@PathVariable("id") long id) {}
    }
    // file: Returns.java
    public class Returns extends Orders {
      @PostMapping(path = "returns", produces = "text/plain")
      public void create() {}
    }
    // file: Cats.kt
    @RestController
    @RequestMapping("/cats")
    class Cats {
      @DeleteMapping(value = ["/{id}"])
      fun remove() {}
    }`,
    `GET /api/orders list
     PUT /api/orders/{id} replace
     PUT /api/orders/by/{id} replace
     POST /api/orders/returns create
     DELETE /cats/{id} remove`,
  ))

test("aspnet: tokens, a base's template, absolute paths, and groups in extension methods", () =>
  checkRoutes(
    "aspnet",
    `
    // file: Base.cs
    [ApiController, Route("api/[controller]")]
    public abstract class BaseController {}
    // file: Canoes.cs
    public class CanoesController : BaseController {
      [HttpGet("{id:int}")] public int Find(int id) => id;
      [HttpPost] [Route("[action]")] public void HireAsync() {}
      [HttpDelete("~/everything")] public void Sink() {}
    }
    public class HomeController : Controller {
      [HttpGet] public void About() {}
    }
    // file: Program.cs
    var app = WebApplication.CreateBuilder(args).Build();
    var river = app.MapGroup("/river").RequireAuthorization();
    river.MapGet("/depth", Gauges.Depth);
    river.MapGroup("weirs").MapWeirs();
    // file: Gauges.cs
    public static class Gauges {
      public static int Depth() => 2;
      public static RouteGroupBuilder MapWeirs(this RouteGroupBuilder group) {
        group.MapPost("/", (int id) => id);
        return group;
      }
    }`,
    `GET /api/Canoes/{id:int} Find
     POST /api/Canoes/Hire HireAsync
     DELETE /everything Sink
     GET /Home/About About
     GET /river/depth Depth
     POST /river/weirs`,
  ))
