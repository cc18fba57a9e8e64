/** In each resolved language: a type with a base, a factory in another file, and a caller that needs both. */
export const LINKED_FILES = {
  "ts/tsconfig.json": '{\n"compilerOptions": {\n"paths": { "@lib": ["./lib/index.ts"] }\n}\n}\n',
  "ts/lib/base.ts": "export class Base {\n  drain() {}\n}\n",
  "ts/lib/tank.ts":
    'import { Base } from "./base"\nexport class Tank extends Base {\n  fill() { return this }\n}\nexport class Vat {\n  fill() {}\n}\n',
  "ts/lib/index.ts":
    'import { Tank, Vat } from "./tank"\nexport * from "./tank"\nexport function make() {\n  return new Tank()\n}\n',
  "ts/main.ts": 'import { make, Tank } from "@lib"\nmake().fill().drain()\nnew Tank().fill()\n',
  "ts/Gauge.vue":
    '<script setup>\nimport { make } from "@lib"\n</script>\n<template>\n{{ make().fill() }}\n<Gauge />\n</template>\n',
  "ts/pump.ts":
    'import { Component } from "@angular/core"\nimport { Tank } from "@lib"\n@Component({\nselector: "app-pump",\ntemplateUrl: "pump.html",\n})\nexport class Pump extends Tank {}\n',
  "ts/pump.html": '<app-pump (click)="drain()" />\n{{ fill().drain() }}\n',
  "py/templatetags/tanks.py":
    'import pkg\nregister = Library()\n@register.filter\ndef full(request):\n    render(request, "tank.html", {"tank": pkg.make()})\n',
  "py/templates/tank.html": "{% load tanks %}\n{{ tank.drain()|full }}\n",
  "py/urls.py": 'import pkg\napp_name = "Tank"\nurlpatterns = [\npath("a/", pkg.make, name="fill"),\n]\n',
  "py/asks.py": 'client.get(reverse("Tank:fill"))\n',
  "app/helpers/tanks_helper.rb": "module TanksHelper\ninclude Basement\ndef fill\nend\nend\n",
  "app/helpers/base.rb": "module Basement\ndef make\nend\nend\n",
  "app/views/tanks/show.html.erb": '<%= fill %>\n<%= render "row", make: 1 %>\n',
  "app/views/tanks/_row.html.erb": "<%= make %>\n<%= make(1) %>\n",
  "js/tank.js": "class Tank {\n  fill() {}\n}\nexports.make = () => new Tank()\n",
  "js/main.js": 'const { make } = require("./tank")\nmake().fill()\n',
  "web/paths.js": 'export const BASE = "/Tank"\nexport function make() {}\n',
  "web/tanks.js":
    'import { Router } from "express"\nimport { make } from "./paths"\nexport const tanks = Router()\ntanks.get("/fill", make)\ntanks.get("/:id", () => make())\n',
  "web/app.js":
    'import express from "express"\nimport { BASE } from "./paths"\nimport { tanks } from "./tanks"\nexpress().use(BASE, tanks)\n',
  "web/client.js": 'fetch("/Tank/fill")\nfetch("/Vat/1")\nfetch("/pour")\n',
  "py/pkg/__init__.py": "from .tank import *\n",
  "py/pkg/base.py": "class Base:\n    def drain(self): pass\n",
  "py/pkg/tank.py":
    "from .base import Base\nclass Tank(Base):\n    def fill(self):\n        self.spare = Tank()\nclass Vat:\n    def fill(self): pass\ndef make() -> Tank:\n    return Tank()\n",
  "py/main.py": "import pkg\npkg.make().drain()\npkg.make().spare.fill()\n",
  "go/go.mod": "module example.com/app\n",
  "go/tank/tank.go":
    "package tank\ntype Base struct{}\ntype Tank struct{ Base }\ntype Vat struct{}\nfunc Remake() *Tank { return nil }\n",
  "go/tank/methods.go":
    "package tank\nfunc (t *Tank) Refill() {}\nfunc (v *Vat) Refill() {}\nfunc (b Base) Drain() {}\n",
  "go/tank/filler.go": "package tank\ntype Filler interface {\nRefill()\n}\n",
  "go/main.go":
    'package main\nimport "example.com/app/tank"\nfunc main() {\nt := tank.Remake()\nt.Refill()\nt.Drain()\n}\n',
  "java/app/Base.java": "package app;\npublic class Base {\npublic void drain() {}\n}\n",
  "java/app/Tank.java":
    "package app;\npublic class Tank extends Base {\npublic static Tank make() { return new Tank(); }\npublic void fill(int n) {}\npublic void fill(String s) {}\n}\n",
  "java/use/Main.java":
    "package use;\nimport app.*;\nclass Main {\nvoid run() {\nTank.make().fill(1);\nTank.make().drain();\n}\n}\n",
  "rust/Cargo.toml": '[package]\nname = "app"\n',
  "rust/src/tank.rs": "pub struct Tank;\npub struct Vat;\npub fn make() -> Tank { Tank }\n",
  "rust/src/methods.rs": "use crate::tank::*;\nimpl Tank {\npub fn fill(&self) {}\n}\n",
  "rust/src/main.rs": "mod methods;\nmod tank;\nfn main() {\ntank::make().fill();\n}\n",
  "c/tank.h": "int fill(void);\nstatic inline int make(void) { return 1; }\n",
  "c/tank.c": '#include "tank.h"\nint fill(void) { return make(); }\n',
  "c/main.c": '#include "tank.h"\nint main(void) {\nreturn fill() + make();\n}\n',
  "cpp/tank.hpp":
    "namespace app {\nstruct Base { void drain() {} };\nstruct Tank : Base {\nvoid fill();\n};\nTank make();\n}\n",
  "cpp/tank.cpp": '#include "tank.hpp"\nnamespace app {\nvoid Tank::fill() {}\nTank make() { return {}; }\n}\n',
  "cpp/main.cpp": '#include "tank.hpp"\nvoid run() {\napp::make().fill();\napp::make().drain();\n}\n',
  "csharp/Tank.cs": "namespace App;\npublic partial class Tank {\npublic static Tank make() => new Tank();\n}\n",
  "csharp/More.cs": "namespace App;\npublic partial class Tank {\npublic void fill() {}\n}\n",
  "csharp/Main.cs": "using App;\nclass Program {\nvoid Run() {\nTank.make().fill();\n}\n}\n",
  "php/Tank.php":
    "<?php\nnamespace App;\nclass Tank {\nstatic function make(): Tank { return new Tank(); }\nfunction fill() {}\n}\n",
  "php/main.php": "<?php\nuse App\\Tank;\nTank::make()->fill();\n",
  "ruby/tank.rb": "class Base\n  def drain; end\nend\nclass Tank < Base\nend\n",
  "ruby/more.rb": "class Tank\n  def fill; end\nend\n",
  "ruby/main.rb": 'require_relative "tank"\nTank.new.fill\nTank.new.drain\n',
  "kotlin/Tank.kt": "package store\nclass Tank\nfun make(): Tank = Tank()\n",
  "kotlin/More.kt": "package store\nfun Tank.fill() {}\n",
  "kotlin/Main.kt": "package shop\nimport store.*\nfun run() {\n    make().fill()\n}\n",
  "swift/Sources/App/Tank.swift": "struct Tank {}\nfunc make() -> Tank { return Tank() }\n",
  "swift/Sources/App/More.swift": "extension Tank {\nfunc fill() {}\n}\n",
  "swift/Sources/App/main.swift": "make().fill()\n",
}
