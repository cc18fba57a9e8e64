import { expect, test } from "bun:test"
import { Flag, has } from "../../../src/ir/facts"
import { analyzeFiles, checkCalls } from "../../support/fixture"

test("a call goes to the definition, and a static stays in its file", () =>
  checkCalls(`
    // file: pump.h
    int prime(void);
    int unwritten(void);
    // file: drivers/pump.c
    int /*def:extern*/prime(void) { return 1; }
    // file: fan.c
    static int prime(void);
    int start(void) { return /*call:static*/prime(); }
    static int /*def:static*/prime(void) { return 2; }
    static int rand(void) { return 3; }
    // file: main.c
    #include "pump.h"
    int main(void) {
      /*call:extern*/prime();
      /*call:none*//*guess:none*/rand();
      /*call:none*/unwritten();
    }
  `))

test("includes are imports: beside the file, from an include folder, never a stray system name", () =>
  checkCalls(`
    // file: include/net/link.h
    // file: src/util.h
    // file: other/util.h
    // file: compat/string.h
    // file: src/main.c
    /*import:src/util.h*/#include "util.h"
    /*import:include/net/link.h*/#include <net/link.h>
    /*import:other/util.h*/#include "../other/util.h"
    /*import:none*/#include <string.h>
  `))

test("inline functions and macros reach the files that include them, directly or not", () =>
  checkCalls(`
    // file: a.h
    static inline int /*def:clamp*/clamp(int x) { return x; }
    #define /*def:twice*/TWICE(x) \\
      (/*call:clamp*/clamp(x) * 2)
    #define limit clamp
    // file: b.h
    static inline int clamp(int x) { return 0; }
    static inline int abs(int x) { return 0; }
    // file: all.h
    #include "a.h"
    // file: main.c
    #include "all.h"
    int main(void) {
      /*call:clamp*/clamp(1);
      /*call:twice*//*call:clamp*/TWICE(clamp(1));
      /*call:clamp*/limit(1);
      /*call:none*//*guess:none*/abs(1);
    }
  `))

test("an included source file shares its statics", () =>
  checkCalls(`
    // file: table.c
    static int /*def:hash*/hash(void) { return 1; }
    // file: table_test.c
    #include "table.c"
    int main(void) { return /*call:hash*/hash(); }
  `))

test("rival definitions are guesses, unless the promising header stands beside one", () =>
  checkCalls(`
    // file: include/os.h
    void yield(void);
    // file: unix/os.c
    void /*def:unix*/yield(void) {}
    // file: win/os.c
    void /*def:win*/yield(void) {}
    // file: server/log.h
    void note(void);
    // file: server/log.c
    void /*def:note*/note(void) {}
    // file: client/log.c
    void note(void) {}
    // file: server/main.c
    #include <os.h>
    #include "log.h"
    int main(void) {
      /*call:none*//*guess:unix*//*guess:win*/yield();
      /*call:note*/note();
    }
  `))

test("a header's stand-in for a function that may be configured out does not hide the real one", () =>
  checkCalls(`
    // file: trace.h
    #ifdef TRACING
    void trace(void);
    #else
    static inline void /*def:stub*/trace(void) {}
    #endif
    // file: trace.c
    void /*def:real*/trace(void) {}
    // file: main.c
    #include "trace.h"
    void run(void) { /*guess:stub*//*guess:real*/trace(); }
  `))

test("follows typedefs and fields to function pointers, and lets locals shadow", () =>
  checkCalls(`
    // file: dev.h
    typedef struct dev dev_t;
    typedef struct { int (*/*def:read*/read)(void); } ops_t;
    struct dev { union { const ops_t *ops; }; };
    dev_t *dev(void);
    // file: dev.c
    #include "dev.h"
    static int /*def:plain*/read(void) { return 0; }
    static ops_t ops = {
      ./*reference:read*/read = /*reference:plain*/read,
    };
    dev_t *dev(void) { return 0; }
    int poll(dev_t all[], void *raw) {
      int (*chosen)(void) = read;
      /*call:plain*/(*chosen)();
      all[0].ops->/*call:read*/read();
      return ((struct dev *)raw)->ops->/*call:read*/read();
    }
    int with(int (*read)(void)) { return /*call:none*/read(); }
  `))

test("past the includes that it follows, a header counts only on an include path that the file uses", () => {
  const chain = Array.from({ length: 60 }, (_, at) => `// file: include/os/${at}.h\n#include <os/${at + 1}.h>`)
  return checkCalls(`${chain.join("\n")}
// file: include/os/60.h
#define /*def:far*/far() 1
// file: tools/include/os/mock.h
#define far() 2
// file: main.c
#include <os/0.h>
int main(void) { return /*call:far*/far(); }
`)
})

test("a call reaches every variant of a function that one file defines", () =>
  checkCalls(`
    // file: a.c
    #ifdef FAST
    static int /*def:fast*/sum(int n) { return n; }
    #else
    static int /*def:slow*/sum(int n) { return n + 0; }
    #endif
    int main(void) { return /*call:fast*//*call:slow*/sum(1); }
  `))

test("a function implements the fields that it is stored in", () =>
  checkCalls(`
    // file: a.c
    struct verb { const char *word; int (*/*def:act*/act)(int); int (*/*def:undo*/undo)(int); };
    static int /*implements:act*/hop(int n) { return n; }
    static int /*implements:undo*/skip(int n) { return n; }
    static int /*implements:act*/jump(int n) { return n; }
    static int /*implements:none*/rest(int n) { return n; }
    const struct verb verbs[] = { {"hop", hop}, {.undo = &skip} };
    void set(struct verb *verb) { verb->act = jump; rest(1); }
  `))

test("the loader runs a function that is marked as a constructor", async () => {
  const { facts } = await analyzeFiles({
    "a.c": "__attribute__((constructor)) static void a() {}\nstatic void b() {}\n",
  })
  expect(facts.get("a.c").decls.map((decl) => has(decl, Flag.implicit))).toEqual([true, false])
})
