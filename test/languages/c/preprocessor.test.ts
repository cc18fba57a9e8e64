import { expect, test } from "bun:test"
import { c } from "../../../src/languages/c"
import { detectLanguage } from "../../../src/languages/registry"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test.each([
  ["a.c", "API int __init start(void) { return 0; }", "start"],
  ["a.c", "EXPORT(int) start(char __user *p) __acquires(p) { return 0; }", "start"],
  ["a.c", "static Result * export_me __printf(1, 2) make(const char *f, ...) { }", "make"],
  ["a.c", "static int __must_hold(x) twice(void) { }\nstatic u32 count __ro_after_init = 1;", "twice count"],
  ["a.c", "static DEFINE_MUTEX(lock);\nstatic DEFINE_PER_CPU(int, hits) = 1;\nmodule_init(a)\nmodule_exit(b)", "hits"],
  ["a.c", "SYSCALL_DEFINE2(dup2, int, from, unsigned int, to) { return to; }", "sys_dup2"],
  ["a.c", "void f(void) { for_each(a, b) { g(); } for_each(a, b)\n g(); of(p, struct s, m); arg(a, char *); }", "f"],
  ["a.c", 'void f(int x) { switch (x) { case 1 ... 3: asm volatile goto("" :: "r"(x)); } typeof(*p) y; }', "f"],
  ["a.c", "#ifdef A\nint one(int a) {\n#else\nint one(void) {\n#endif\n}\nint two;", "one one two"],
  ["a.c", "#if A\nint one(int a)\n#elif B\nint one(void)\n#endif\n{}\nint two;", "one two"],
  ["a.c", "void f(void) { if (a) {\n#if A\n}\n#else\ng(); }\n#endif\n}\nint two;", "f two"],
  ["a.c", "#if 0\nit's prose {\n#else\nint live;\n#endif", "live"],
  ["a.c", 'struct { int n; } map SEC(".maps");\nvoid f(void) { say(ERR PFX "%" FMT(1), .to = 1,); }', "map f"],
  ["a.c", "enum e { A,\n MAP(X)\n MORE\n B, ONE(c), };\nint all[] = {\n ROWS(1)\n { 2 } };", "e A B all"],
  ["a.h", "struct tcp {\n HANDLE_FIELDS\n STREAM_FIELDS\n TCP_FIELDS\n};", "tcp"],
  [
    "a.c",
    'ALIAS("x" NAME);\nROW(1c);\nvoid f(void) { MUST(a, return b); offsetof(struct s, a[1]); g("%" PRIu64); }',
    "f",
  ],
  ["a.c", "int old(a) int a; { return a; }", "old"],
  ["a.h", '#ifndef A_H\n#define A_H\n#if CPP\nextern "C" {\n#endif\nint f();\n#if CPP\n}\n#endif\n#endif', "f"],
  ["a.h", "__BEGIN_DECLS\nstruct s { HEAD\n int a; BITMAP(b, 2); } __packed;\n__END_DECLS", "s a"],
  ["a.h", "enum e {\n A,\n#define A A\n B };\ntypedef int (PASCAL *hook)(void);", "e A B hook"],
  ["a.h", "class API Lens final : public Glass { Q_OBJECT\npublic slots:\n API Lens(); };", "Lens Lens"],
  ["a.h", 'class DEPRECATED("x") A { int n GUARDED_BY(m); void f() const LOCKS(m) override; };', "A n f"],
  ["a.cpp", "BEGIN_NS\nINLINE A::A() NOEXCEPT : n(1) {}\nTEST(Suite, Name) {}\nEND_NS", "A TEST_Suite_Name"],
  ["a.cpp", "template <class T = int> class API A { void (T::*pick)(); A(B b = {}); };", "A pick A"],
  ["a.cpp", "void f(Options o = {}) { auto all = new Item*[3]; (o.*pick)(); (o.p->*pick)(); }", "f"],
])("%s parses whole and keeps its names: %j", async (path, source, names) => {
  const { facts, incomplete } = await analyzeFiles({ [path]: `${source}\n` })
  expect(incomplete.get(path)).toBeUndefined()
  expect(facts.get(path).decls.map(({ name }) => name)).toEqual(names.split(" "))
})

test("sees the calls in every branch, even where each opens the same block", () =>
  checkCalls(`
    // file: gate.c
    int /*def:light*/light(void) { return 1; }
    int /*def:short*/is_short(void) { return 1; }
    void admit(void) {
    #ifdef WEIGHBRIDGE
      if (/*call:light*/light()) {
    #else
      if (/*call:short*/is_short()) {
    #endif
        /*call:light*/for_each(light()) /*call:short*/is_short();
      }
    }
  `))

test.each([
  ["int class_id(void);\n/* class of device: */", "c"],
  ["struct s { int bits : 1; };\nstatic inline int f(int a) { return a & b; }", "c"],
  ["namespace n {\n}", "cpp"],
  ["struct S {\n  int get() { return 1; }\n};", "cpp"],
  ["void print(std::string text);", "cpp"],
])("tells a header's language from %j", (source, language) => {
  expect(detectLanguage("a.h", source, {}).name).toBe(language)
})

test("a table of defines stays plain text", () => {
  const table = Array.from({ length: 2000 }, (_, at) => `#define REG_${at} ${at}\n`).join("")
  expect(c.declines(table)).toBe("a table of 2000 #defines")
  expect(c.declines(table + "int f(void);\n".repeat(500))).toBeUndefined()
})
