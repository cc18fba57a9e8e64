import { expect, test } from "bun:test"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("a file sees its own target, then those that it imports", () =>
  checkCalls(`
    // file: Package.swift
    let package = Package(targets: [.target(name: "Disk"), .target(name: "Net"), .target(name: "App", path: "app")])
    // file: Sources/Disk/Save.swift
    public func /*def:save*/save() {}
    public func /*def:disk*/start() {}
    // file: Sources/Net/Send.swift
    public func send() {}
    // file: app/deep/Start.swift
    func /*def:start*/start() {}
    private func hidden() {}
    // file: app/main.swift
    import /*import:Sources/Disk/Save.swift*/Disk
    /*call:save*/save()
    /*call:start*/start()
    Disk./*call:disk*/start()
    /*call:none*/send()
    /*call:none*/hidden()
  `))

test("tells overloads and initializers apart by their labels", () =>
  checkCalls(`
    // file: a.swift
    class Base {
      func /*def:by*/move(by step: Int) {}
    }
    class Pen: Base {
      /*def:color*/init(color: String) {}
      convenience /*def:size*/init(size: Int) { self./*call:color*/init(color: "") }
      func /*def:to*/move(to x: Int, fast: Bool = false) {}
      func /*def:then*/move(fast: Bool = false, then: () -> Void) {}
      static func /*def:make*/make() -> Pen { ./*call:size*/init(size: 1) }
    }
    func main() {
      let pen = /*call:size*/Pen(size: 1)
      pen./*call:to*/move(to: 1)
      pen./*call:by*/move(by: 1)
      pen./*call:then*/move { }
      let other: Pen = ./*call:make*/make()
    }
  `))

test("finds what extensions add to the project's types, protocols and library types", () =>
  checkCalls(`
    // file: a.swift
    protocol /*def:Shape*/Shape {
      func /*def:area*/area() -> Int
    }
    struct Box {}
    // file: b.swift
    extension Shape {
      func /*def:twice*/twice() -> Int { 2 * /*call:area*/area() }
    }
    extension /*implements:Shape*/Box: Shape {
      func /*def:box*//*overrides:area*/area() -> Int { 1 }
    }
    extension String {
      func /*def:shout*/shout() {}
    }
    func main(box: Box, shape: any Shape, text: String, url: URL) {
      box./*call:box*/area()
      box./*call:twice*/twice()
      let sum = 1 + shape./*call:area*/area()
      text./*call:shout*/shout()
      url./*call:none*/shout()
    }
  `))

test("a superclass's initializer comes before the requirement that it satisfies", () =>
  checkCalls(`
    // file: a.swift
    protocol Named { init(name: String) }
    class Base { required /*def:base*/init(name: String) {} }
    typealias Both = Named & Base
    class Plugin: Both {}
    let plugin = /*call:base*/Plugin(name: "a")
  `))

test("types flow through optionals, patterns, loops and closures", () =>
  checkCalls(`
    // file: a.swift
    class Pen { func /*def:write*/write() {} }
    enum Tool { case pen(Pen), none }
    class Desk {
      var pen: Pen?
      var all: [String: Pen] = [:]
      func /*def:visit*/visit(_ body: (Pen) -> Void) {}
      func use(pens: [Pen], any: Any, tool: Tool) {
        pen?./*call:write*/write()
        if let pen, let other = all["a"] {
          pen./*call:write*/write()
          other./*call:write*/write()
        }
        guard let cast = any as? Pen else { return }
        cast./*call:write*/write()
        for (_, one) in all { one./*call:write*/write() }
        pens.forEach { $0./*call:write*/write() }
        /*call:visit*/visit { one in one./*call:write*/write() }
        switch tool {
        case .pen(let held): held./*call:write*/write()
        default: any./*call:none*/write()
        }
      }
    }
  `))

test("parses every branch of #if, and records signatures and doc comments", async () => {
  const source = "class A {\n#if os(iOS)\n  /// Adds.\n  public func add(_ a: sending Int) {}\n#endif\n}\n"
  const { facts, incomplete } = await analyzeFiles({ "a.swift": source })
  expect(incomplete.get("a.swift")).toBeUndefined()
  expect(facts.get("a.swift").decls[1]).toMatchObject({ signature: "public func add(_ a: sending Int)", doc: "Adds." })
})

test("property wrappers, and an awaited value in a condition", () =>
  checkCalls(`
    // file: a.swift
    struct Log { func /*def:dump*/dump() {} }
    @propertyWrapper struct Logged<T> {
      var wrappedValue: T
      var projectedValue: Log { Log() }
      func /*def:reset*/reset() {}
    }
    struct Tank {
      @Logged var level: Int
      func next() async throws -> Log? { nil }
      func run() async throws {
        /*call:dump*/$level.dump()
        /*call:reset*/_level.reset()
        if let log = try await next() {
          /*call:dump*/log.dump()
        }
      }
    }
  `))
