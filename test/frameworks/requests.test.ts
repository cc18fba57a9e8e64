import { test } from "bun:test"
import { checkCalls } from "../support/fixture"

const SERVER = `
    // file: server/app.js
    import express from "express"
    const app = express()
    app.get("/api/fossils", list) /*def:GET all*/
    app.get("/api/fossils/latest", (request) => {}) /*def:GET latest*/
    app.get("/api/fossils/:id", show) /*def:GET one*/
    app.delete("/api/fossils/:id", (request) => {}) /*def:DELETE one*/
    function /*def:list*/list() {}
    function /*def:show*/show() {}`

test("a request calls the most specific route of its method, and that route's handler", () =>
  checkCalls(`${SERVER}
    // file: web/api.ts
    export const api = axios.create({ baseURL: "/api" })
    export const ROOT = "http://localhost:3000/api"
    // file: web/cabinet.ts
    import { api, ROOT } from "./api"
    export function ask(id, options) {
      fetch("/api/fossils/" + id) /*call:GET one*/ /*call:show*/
      fetch("/api/fossils/latest?full=1") /*call:GET latest*/
      const url = \`\${ROOT}/fossils/\${id}\`
      fetch(url, { method: "DELETE" }) /*call:DELETE one*/
      api.get<Fossil[]>("/fossils") /*call:GET all*/ /*call:list*/
      axios({ url: "/api/fossils/7", method: "delete" }) /*call:DELETE one*/
      fetch("/api/fossils", { method: "POST" }) /*call:none*/ /*guess:none*/
      fetch("https://example.com/api/fossils") /*call:none*/ /*guess:none*/
    }`))

test("a request that is known only in part is a guess", () =>
  checkCalls(`${SERVER}
    // file: web/cabinet.ts
    export function ask(base, options, client, thing) {
      fetch(\`\${base}/fossils/latest\`) /*call:none*/ /*guess:GET latest*/
      client.get("/fossils/latest") /*call:none*/ /*guess:GET latest*/
      fetch("/api/fossils/latest", options) /*call:none*/ /*guess:GET latest*/
      thing.get("/api/fossils/latest") /*call:none*/ /*guess:GET latest*/
      fetch(\`\${base}/\${thing}\`) /*call:none*/ /*guess:none*/
    }`))

test("clients and test clients in other languages", () =>
  checkCalls(`${SERVER}
    // file: test_api.py
    def test_remove(client, id):
        client.delete(f"/api/fossils/{id}") /*call:DELETE one*/
        requests.request("DELETE", "/api/fossils/%d" % id) /*call:DELETE one*/
    // file: api_test.go
    package api
    func remove(id int) {
      httptest.NewRequest(http.MethodDelete, fmt.Sprintf("/api/fossils/%d", id), nil) /*call:DELETE one*/
    }
    // file: spec/api_spec.rb
    delete "/api/fossils/#{id}.json" /*call:DELETE one*/
    // file: ApiTest.php
    <?php $this->deleteJson("/api/fossils/{$id}"); /*call:DELETE one*/
    // file: Fossils.java
    @FeignClient(name = "museum", path = "/api")
    interface Fossils {
      @DeleteMapping("/fossils/{id}") void remove(); /*call:DELETE one*/
    }
    // file: Api.cs
    class Api { void Remove(int id) { client.DeleteAsync($"/api/fossils/{id}"); } } /*call:DELETE one*/`))

test("a class's method handles the request, and a test's own routes come first", () =>
  checkCalls(`
    // file: urls.py
    from django.urls import path
    class Page:
        def /*def:post*/post(self): pass
    urlpatterns = [
        path("page/", Page.as_view()), /*def:page*/
    ]
    // file: tests/test_page.py
    def test_page(client):
        client.post("/page/") /*call:page*/ /*call:post*/
    // file: tests/test_own.py
    from flask import Flask
    app = Flask(__name__)
    @app.post("/page/") /*def:own route*/
    def /*def:own*/own(): pass
    def test_own(client):
        client.post("/page/") /*call:own route*/ /*call:own*/`))

test("gRPC clients reach the contract and the server, in any language", () =>
  checkCalls(`
    // file: weather.proto
    service Rain {
      rpc /*def:contract*/Measure(Place) returns (Amount);
    }
    // file: server.py
    import weather_pb2_grpc
    class Gauge(weather_pb2_grpc.RainServicer):
        def /*def:server*/Measure(self, request, context): pass
    // file: client.go
    package client
    import pb "example.test/weatherpb"
    type Station struct { rain pb.RainClient; snow pb.SnowClient }
    func (s *Station) read() {
      s.rain.Measure(nil) /*call:contract*/ /*call:server*/
      s.snow.Measure(nil) /*call:none*/
    }
    // file: Client.java
    import io.grpc.Channel;
    class Client {
      void read(Channel channel) { RainGrpc.newBlockingStub(channel).measure(null); } /*call:contract*/ /*call:server*/
    }`))

test("queueing a Celery task calls its function", () =>
  checkCalls(`
    // file: quay/__init__.py
    // file: quay/tasks.py
    from celery import shared_task
    @shared_task
    def /*def:smoke*/smoke(): pass
    @shared_task(name="cod")
    def /*def:salt*/salt(): pass
    def plain(): pass
    // file: quay/land.py
    from quay import tasks
    tasks.smoke.delay() /*call:smoke*/
    tasks.plain.delay() /*call:none*/
    app.send_task("quay.tasks.smoke") /*call:smoke*/
    app.send_task("cod") /*call:salt*/`))
