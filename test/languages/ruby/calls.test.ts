import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("tells singleton methods from instance methods, with or without parentheses", () =>
  checkCalls(`
    // file: job.rb
    class Job
      def self./*def:start*/run = /*call:init*//*call:run*/new.run
      def /*def:init*/initialize; end
      def /*def:run*/run(times = 1) = self.class./*call:limit*/limit
      class << self
        def /*def:limit*/limit = 3
      end
    end
    // file: main.rb
    Job./*call:start*/run
    job = Job./*call:init*/new
    job./*call:run*/run 2
    job./*call:none*/limit
    def go(anything) = anything./*call:none*/run
    Thread.new./*call:none*/run
  `))

test("finds constants by nesting, then by ancestors, and sees every reopening", () =>
  checkCalls(`
    // file: a.rb
    class Pot; def self.make; end; end
    module Shop
      class Base
        /*def:size*/SIZE = 1
      end
      class Pot < Base
        def self./*def:make*/make = /*reference:size*/SIZE
      end
    end
    // file: b.rb
    class Shop::Pot
      def self./*def:wash*/wash = /*call:make*/make
    end
    module Shop
      Pot./*call:make*/make
      Pot./*call:wash*/wash
      ::Pot./*call:none*/wash
    end
  `))

test("searches prepended and included modules before the superclass", () =>
  checkCalls(`
    // file: a.rb
    module /*def:Loud*/Loud; def /*def:loud*/speak; end; end
    module First; def /*def:first*/eat; end; end
    module Finder; def /*def:find*/find; end; end
    module Util
      module_function
      def /*def:help*/help; end
    end
    class /*def:Animal*/Animal
      def speak; end
      def /*def:sleep*/sleep; end
    end
    class /*extends:Animal*//*extends:Loud*/Dog < Animal
      include Loud
      extend Finder
      def /*overrides:sleep*/sleep = /*call:sleep*/super
      def bark = /*call:loud*/speak
    end
    class Cat
      prepend First
      def eat; end
      def dine = /*call:first*/eat
    end
    Dog./*call:find*/find
    Util./*call:help*/help
  `))

test("types flow through instance variables, accessors, results, blocks and YARD tags", () =>
  checkCalls(`
    // file: a.rb
    class Pen; def /*def:write*/write; end; end
    class Oops < StandardError; def /*def:why*/why; end; end
    Point = Struct.new(:/*def:x*/x)
    class Desk
      attr_accessor :/*def:pen*/pen
      def initialize
        @pen = Pen.new
        @point = Point.new
      end
      def /*def:all*/all = [@pen]
      # @param [Pen] spare
      def use(spare)
        @pen./*call:write*/write
        /*call:pen*/pen./*call:write*/write
        /*call:all*/all.each { |one| one./*call:write*/write }
        [spare].map(&:/*call:write*/write)
        @point./*call:x*/x
      rescue Oops => error
        error./*call:why*/why
      end
    end
  `))

test("a local shadows a method, and a block may run on another object", () =>
  checkCalls(`
    // file: a.rb
    class Form
      def /*def:title*/title; end
      def show(other)
        [1].each { |title| /*call:none*/title }
        /*call:title*/title
        other.instance_eval { /*call:none*/title }
        title = 1
        /*call:none*/title
      end
      def again = /*call:title*/title
    end
  `))

test("a method defined in an example group stays in its file", () =>
  checkCalls(`
    // file: spec/a_spec.rb
    describe "a" do
      def /*def:app*/app; end
      it("runs") { /*call:app*/app }
    end
    // file: lib/b.rb
    def start = /*call:none*/app
  `))

test("a reopened core class gains only the methods that the project gives it", () =>
  checkCalls(`
    // file: a.rb
    class String; def /*def:shout*/shout; end; end
    "a"./*call:shout*/shout
    String./*call:none*/new.upcase
  `))

test("follows require along the load path, and require_relative", () =>
  checkCalls(`
    // file: lib/shop/pot.rb
    require_relative /*import:lib/shop/json.rb*/"json"
    require /*import:none*/"json"
    // file: lib/shop/json.rb
    // file: Rakefile
    require /*import:lib/shop/pot.rb*/"shop/pot"
  `))

test("records signatures, doc comments and visibility", async () => {
  const source =
    "#!/usr/bin/env ruby\n\nclass A\n  # Adds.\n  def add(a, b)\n    a\n  end\n  private\n  def hide; end\nend\n"
  const { decls } = (await analyzeFiles({ tool: source })).facts.get("tool")
  expect(decls[1]).toMatchObject({ signature: "def add(a, b)", doc: "Adds.", kind: "method", flags: 1 })
  expect(decls[2]).toMatchObject({ name: "hide", flags: 0 })
})

test("a symbol that is sent is a call", () =>
  checkCalls(`
    // file: a.rb
    class Till
      def /*def:ring*/ring; end
      def run
        /*call:ring*/public_send(:ring)
        /*reference:ring*/method(:ring)
      end
    end
  `))
