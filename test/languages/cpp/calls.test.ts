import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("namespaces, using and anonymous namespaces", () =>
  checkCalls(`
    // file: lib.hpp
    namespace geo::flat { int area(); inline namespace v2 { inline int /*def:unit*/unit() { return 1; } } }
    namespace art { inline int /*def:art*/area() { return 0; } using geo::flat::unit; }
    // file: lib.cpp
    #include "lib.hpp"
    namespace { int hidden() { return 1; } }
    int geo::flat::/*def:geo*/area() { return /*call:unit*/unit(); }
    // file: main.cpp
    #include "lib.hpp"
    namespace gf = geo::flat;
    int a() { using namespace art; return /*call:art*/area(); }
    int b() { using geo::flat::area; return /*call:geo*/area(); }
    int c() { return gf::/*call:geo*/area(); }
    int d() { return ::art::/*call:unit*/unit(); }
    int e() { return /*call:none*//*guess:none*/hidden() + area(); }
    namespace geo { int f() { return flat::/*call:geo*/area(); } }
  `))

test("members go to their definitions, through default arguments, overloads and bases", () =>
  checkCalls(`
    // file: shape.h
    struct Point {};
    class /*def:Shape*/Shape {
    public:
      Shape(int sides);
      virtual int /*def:area*/area() const = 0;
      void move(int by, bool fast = false);
      void move(const Point& to);
      static Shape* make();
    };
    class /*extends:Shape*/Square : public Shape { Square(); int area() const override; };
    // file: shape.cpp
    #include "shape.h"
    Shape::/*def:new*/Shape(int sides) {}
    void Shape::/*def:by*/move(int by, bool fast) { /*call:area*/area(); }
    void Shape::/*def:to*/move(const Point& to) { this->/*call:by*/move(1); }
    Shape* Shape::/*def:make*/make() { return nullptr; }
    Square::Square() : /*call:new*/Shape(4) {}
    int Square::/*def:square*//*overrides:area*/area() const { return 1; }
    // file: main.cpp
    #include "shape.h"
    void run(Square& square, Point point, int sides) {
      square./*call:to*/move(point);
      square./*call:square*/area();
      Shape::/*call:make*/make()->/*call:area*/area();
      Shape /*call:new*/local(sides);
      new /*call:new*/Shape(3);
    }
  `))

test("auto, smart pointers, containers, templates and lambdas carry types", () =>
  checkCalls(`
    // file: main.cpp
    struct Job {
      /*def:new*/Job(int) {}
      void /*def:run*/run() {}
      void /*def:reset*/reset() {}
    };
    template <class T> struct Box { T& /*def:get*/get(); T* operator->(); };
    template <class T> T& /*def:same*/same(T& value) { return value; }
    using Jobs = std::vector<std::unique_ptr<Job>>;
    void all(Jobs& jobs, std::map<int, Job> byId, Box<Job> box, void* raw) {
      auto made = /*call:new*/std::make_unique<Job>(1);
      made->/*call:reset*/reset();
      made./*call:none*/reset();
      for (const auto& job : jobs) job->/*call:run*/run();
      (*jobs[0])./*call:run*/run();
      for (auto& [id, job] : byId) job./*call:run*/run();
      byId.find(1)->second./*call:run*/run();
      box./*call:get*/get()./*call:run*/run();
      box->/*call:run*/run();
      /*call:same*/same(*made)./*call:run*/run();
      static_cast<Job*>(raw)->/*call:run*/run();
      auto first = [&](Job& job) { job./*call:reset*/reset(); return &job; };
      first(*made)->/*call:run*/run();
    }
  `))

test("a nested class defined in a source file, a test fixture and a C function", () =>
  checkCalls(`
    // file: clock.h
    int now(void);
    // file: clock.c
    int /*def:now*/now(void) { return 1; }
    // file: db.hpp
    class Db { struct Impl; Impl* impl_; static void /*def:log*/log() {} void open(); };
    // file: db.cpp
    #include "db.hpp"
    extern "C" {
    #include "clock.h"
    }
    struct Db::Impl { void /*def:open*/open() { /*call:log*/log(); } };
    void Db::open() { impl_->/*call:open*/open(); }
    struct DbTest : testing::Test { void /*def:fill*/fill() { /*call:now*/now(); } };
    TEST_F(DbTest, Opens) { /*call:fill*/fill(); }
  `))

test("argument-dependent lookup, a header's using directive, functors and ranges of one's own", () =>
  checkCalls(`
    // file: ink.hpp
    namespace ink {
      struct Dot { void /*def:fade*/fade() {} };
      inline void /*def:draw*/draw(Dot dot) {}
      Dot undefined();
    }
    namespace util { inline void /*def:help*/help() {} }
    using namespace util;
    struct Line { ink::Dot* begin(); };
    struct Brush {
      void /*def:apply*/operator()() {}
    };
    // file: main.cpp
    #include "ink.hpp"
    void paint(Line line, Brush brush) {
      ink::Dot dots[2];
      /*call:draw*/draw(dots[0]);
      /*call:help*/help();
      /*call:apply*/brush();
      for (auto& dot : line) dot./*call:fade*/fade();
      ink::undefined()./*call:fade*/fade();
    }
  `))
