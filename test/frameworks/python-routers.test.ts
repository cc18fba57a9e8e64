import { test } from "bun:test"
import { checkRoutes } from "./support"

test("flask: blueprints, factories, and views that import only their blueprint", () =>
  checkRoutes(
    "flask",
    `
    // file: site/__init__.py
    from flask import Flask
    def create():
        app = Flask(__name__)
        from site.blog import bp as blog
        app.register_blueprint(blog, url_prefix="/news")
        app.add_url_rule("/about", view_func=About.as_view("about"))
        return app
    class About: pass
    // file: site/blog/__init__.py
    from flask import Blueprint
    bp = Blueprint("blog", __name__, url_prefix="/blog")
    // file: site/blog/views.py
    from site.blog import bp
    @bp.route("/", methods=["GET", "POST"])
    @mock.patch("a.b")
    def index(): pass`,
    `GET /news/ index
     POST /news/ index
     ANY /about About`,
  ))

test("fastapi: nested routers, and a prefix from the settings", () =>
  checkRoutes(
    "fastapi",
    `
    // file: api/__init__.py
    // file: api/config.py
    class Settings:
        API: str = "/api/v1"
    settings = Settings()
    // file: api/main.py
    from fastapi import APIRouter, FastAPI
    from api import items
    from api.config import settings
    app = FastAPI()
    everything = APIRouter()
    everything.include_router(items.router, prefix="/shop")
    app.include_router(everything, prefix=settings.API)
    // file: api/items.py
    from fastapi import APIRouter
    router = APIRouter(prefix="/items")
    @router.put("/{id}", status_code=201)
    async def put_item(id): pass
    @router.get("")
    def items(): pass`,
    `PUT /api/v1/shop/items/{id} put_item
     GET /api/v1/shop/items items`,
  ))

test("django: includes, lists that are added up, and regular expressions", () =>
  checkRoutes(
    "django",
    `
    // file: root/__init__.py
    // file: root/urls.py
    from django.urls import include, path
    from polls import urls as poll_urls, views
    extra = [path("x/", views.vote)]
    urlpatterns = [
        path("polls/", include("polls.urls")),
        path("v2/", include((poll_urls, "polls"))),
        path("extra/", include(extra)),
    ] + static("/media")
    if DEBUG:
        urlpatterns += [path("debug/", views.vote)]
        urlpatterns.append(path("last/", views.vote))
    // file: polls/__init__.py
    // file: polls/urls.py
    from django.urls import include, path, re_path
    from . import views
    """For example: path("old/", views.vote)"""
    urlpatterns = [
        path("", views.Index.as_view(), name="index"),
        path("<int:id>/", include([re_path(r"^vote/(?P<choice>[\\w-]+)/$", guard(views.vote))])),
    ]
    // file: polls/views.py
    class Index: pass
    def vote(request): pass`,
    `ANY /polls/ Index
     ANY /polls/<int:id>/vote/<choice>/ vote
     ANY /v2/ Index
     ANY /v2/<int:id>/vote/<choice>/ vote
     ANY /extra/x/ vote
     ANY /debug/ vote
     ANY /last/ vote`,
  ))

test("rest_framework: a view set has the actions that it defines or inherits", () =>
  checkRoutes(
    "rest_framework",
    `
    // file: hive/__init__.py
    // file: hive/urls.py
    from django.urls import include, path
    from rest_framework import routers
    from . import views
    router = routers.DefaultRouter()
    router.register(r"swarms", views.SwarmViewSet)
    router.register("combs", views.CombViewSet)
    urlpatterns = [path("api/", include(router.urls))]
    // file: hive/views.py
    from rest_framework import mixins, viewsets
    from rest_framework.decorators import action
    class CountMixin:
        @action(detail=False, url_path="how-many")
        def count(self, request): pass
    class SwarmViewSet(CountMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet):
        def list(self, request): pass
        @action(detail=True, methods=["post"])
        def split(self, request, pk): pass
    class CombViewSet(viewsets.ReadOnlyModelViewSet): pass
    class UnusedViewSet(viewsets.ViewSet):
        @action(detail=True)
        def never(self, request, pk): pass`,
    `GET /api/swarms/ list
     DELETE /api/swarms/<pk>/ SwarmViewSet
     POST /api/swarms/<pk>/split/ split
     GET /api/swarms/how-many/ count
     GET /api/combs/ CombViewSet
     GET /api/combs/<pk>/ CombViewSet`,
  ))

test("tornado: a list that is not given to the application may get any prefix", () =>
  checkRoutes(
    "tornado",
    `
    // file: app.py
    from tornado import web
    class Users: pass
    more = [(r"/users/([^/]+)", Users)]
    pairs = [("name", Users)]
    app = web.Application([(r"/files/(.*)", Users)])`,
    `ANY {?}/users/<_> Users
     ANY /files/<path:_> Users`,
  ))
