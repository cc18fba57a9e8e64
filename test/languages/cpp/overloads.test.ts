import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test("operators, by symbol and by name, but not on pointers or numbers", () =>
  checkCalls(`
    // file: a.cpp
    struct Span {
      Span /*def:plus*/operator+(const Span& other) const { return other; }
      Span /*def:minus*/operator-() const { return *this; }
      int /*def:index*/operator[](int at) const { return at; }
      int /*def:run*/operator()(int times) const;
      bool /*def:same*/operator==(const Span& other) const { return true; }
      void /*def:show*/show() const {}
    };
    Span /*def:scale*/operator*(int times, const Span& span) { return span; }
    void use(Span a, Span* p, Span* q, int n) {
      /*call:plus*//*call:show*/(a + a).show();
      /*call:minus*/-a;
      /*call:scale*/auto twice = n * a;
      /*call:index*/a[0];
      /*call:same*/*p == *q;
      /*call:plus*/a.operator+(a);
      /*call:index*/p->operator[](0);
      /*call:run*/a.operator()(1);
      /*call:none*/p == q;
      /*call:none*/p + n;
      /*call:none*/p[0];
      /*call:none*/n * n + 1;
    }
  `))

test("const twins, hidden bases, template arguments and implicit construction", () =>
  checkCalls(`
    // file: a.cpp
    struct Base { void /*def:base*/put(int) {} };
    struct Shelf : Base {
      /*def:empty*/Shelf() {}
      /*def:named*/Shelf(const char* name) {}
      int /*def:at*/at() { return 0; }
      int /*def:atConst*/at() const { return 0; }
      void /*def:put*/put(double) {}
      void operator()(int);
      int peek() const { return /*call:atConst*/at(); }
    };
    struct Open : Base { using Base::put; void put(const char*) {} };
    void Shelf::operator()(int) { /*call:at*/at(); }
    template <class T> T* /*def:one*/make(int) { return 0; }
    template <class T, class U> U* /*def:two*/make(int) { return 0; }
    void use(const Shelf& fixed, Open open) {
      /*call:empty*/Shelf shelf;
      /*call:named*/Shelf other = "a";
      /*call:none*/Shelf* pointer;
      /*call:at*/shelf.at();
      /*call:atConst*/fixed.at();
      /*call:put*/shelf.put(1);
      /*call:base*/open.put(1);
      /*call:one*//*call:at*/make<Shelf>(1)->at();
      /*call:two*/make<int, Shelf>(1);
      if (auto found = make<Shelf>(1))
        /*call:at*/found->at();
    }
  `))
