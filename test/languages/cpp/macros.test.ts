import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("members and types that another file's macros declare", () =>
  checkCalls(`
    // file: macros.hpp
    #define FIELD(type, name) private: type name##_; \\
      public: const type& name() const { return name##_; } void set_##name(type v) { name##_ = v; }
    #define BOTH(type, name) FIELD(type, name) FIELD(int, name##_count)
    #define HANDLE(type) typedef Ref<type> type##Ref;
    #define NOTHING(type, name) static_assert(true, "");
    template <class T> struct Ref { T* operator->() const; T* /*def:get*/get() const { return 0; } };
    // file: shape.hpp
    #include "macros.hpp"
    namespace art {
    struct Ink { void /*def:dry*/dry() const {} };
    class Shape;
    HANDLE(Shape);
    class Shape {
      FIELD(Ink, /*def:fill*/fill)
      BOTH(Ink, /*def:edge*/edge);
      NOTHING(Ink, glow)
      void own() { /*call:dry*/fill_.dry(); }
    };
    }
    // file: main.cpp
    #include "shape.hpp"
    namespace art {
    void draw(ShapeRef shape, Ink ink) {
      /*call:fill*//*call:dry*/shape->fill().dry();
      /*call:get*//*call:edge*/shape.get()->edge();
      /*guess:fill*/shape->set_fill(ink);
      /*call:none*/shape->glow();
    }
    }
  `))

test("C++/CLI", () =>
  checkCalls(`
    // file: form.cpp
    using namespace System;
    public ref class Lamp sealed {
    public:
      /*def:new*/Lamp(String^ name) {}
      void /*def:glow*/Glow() {}
      property int Size { int get() { return 1; } }
    };
    void Run(Lamp^ lamp) {
      /*call:glow*/lamp->Glow();
      Lamp^ other = /*call:new*/gcnew Lamp("a");
      for each (Lamp^ one in all) /*call:glow*/one->Glow();
    }
  `))
