import { test } from "bun:test"
import { checkCalls } from "../support/fixture"

test("Erlang and Elixir tell functions apart by arity", () =>
  checkCalls(`
    // file: a.erl
    /*def:one*/f(X) -> /*call:two*/f(X, 1).
    /*def:two*/f(X, _) -> /*call:one*/?MODULE:f(X).
    // file: a.ex
    defmodule A do
      @spec /*call:none*/f(any) :: any
      def /*def:first*/f(x), do: x |> /*call:second*/f(1)
      def /*def:second*/f(x, y, z \\\\ 0), do: /*call:first*/f(x)
    end
  `))

test("an OCaml binding sees itself only with rec", () =>
  checkCalls(`
    // file: a.ml
    let /*def:first*/f x = /*call:none*/f x
    let f x = /*call:first*/f x
    let rec /*def:g*/g x = /*call:g*/g x
  `))

test("Haskell's where shadows, and the attributes of a plain Nix set do not see each other", () =>
  checkCalls(`
    // file: A.hs
    go x = x
    f = /*call:none*/go 1
      where go y = y
    instance Show A where
      show (A x) = /*call:none*/show x
    // file: a.nix
    { f = x: x;
      g = /*call:none*/f 1; }
  `))

test("Lua follows a returned table and a shorthand, and hides other locals", () =>
  checkCalls(`
    // file: m.lua
    local function /*def:shown*/shown() end
    local function hidden() end
    return { shown = shown }
    // file: a.lua
    local m = require "m"
    local short = m.shown
    /*call:shown*/short()
    /*call:none*/m.hidden()
  `))

test("the files of an R package share their names, and scripts do not", () =>
  checkCalls(`
    // file: R/a.R
    /*def:f*/f <- function() 1
    // file: R/b.R
    /*call:f*/f()
    // file: script.R
    /*call:none*/f()
  `))

test("a module name that two files declare proves nothing", () =>
  checkCalls(`
    // file: one/a.ex
    defmodule A do
      def f, do: 1
    end
    // file: two/a.ex
    defmodule A do
      def f, do: 2
    end
    // file: b.ex
    /*call:none*/A.f()
  `))

test("a generic Zig type has methods of its own", () =>
  checkCalls(`
    // file: a.zig
    const Outer = struct {
        fn clear(self: Outer) void {}
        fn List(comptime T: type) type {
            return struct {
                fn /*def:inner*/clear(self: @This()) void {}
                fn reset(self: @This()) void { /*call:inner*/self.clear(); }
            };
        }
    };
  `))

test("an Elixir delegate calls its target", () =>
  checkCalls(`
    // file: a.ex
    defmodule Oven do
      def /*def:bake*/bake(loaf), do: loaf
    end
    defmodule Bakery do
      /*call:bake*/defdelegate bake(loaf), to: Oven
      /*call:bake*/defdelegate cook(loaf), to: Oven, as: :bake
    end
  `))
