import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

const HEADERS = `
    // file: owl/pins.h
    // file: wren/pins.h
    // file: snowy owl/pins.h`

test.each([
  ["cc -idirafter owl -isystem wren", "wren", "wren"],
  ["cc -isystem owl -I wren -iquote owl/../snowy\\ owl", "snowy owl", "wren"],
  ["cc -Iowl -Iwren -isystem owl", "wren", "wren"],
  [`cc '-DNAME=" -Iowl"' -DQUOTE=\\" "-I"'snowy owl'`, "snowy owl", "snowy owl"],
  ["cc --include-directory-after=owl --include-directory wren/", "wren", "wren"],
  ["C:\\VC\\cl.exe /external:I owl /IC:\\work\\blink\\wren", "wren", "wren"],
  ["cc -I/usr/include/owl", undefined, undefined],
])("%s finds a quoted header in %s, and one in brackets in %s", (command, quoted, angled) =>
  checkCalls(`
    // file: compile_commands.json
    ${JSON.stringify([{ directory: "/work/blink", file: "app/a.c", command }])}${HEADERS}
    // file: app/a.c
    #include /*import:${quoted ? `${quoted}/pins.h` : "none"}*/"pins.h"
    #include /*import:${angled ? `${angled}/pins.h` : "none"}*/<pins.h>
  `),
)

test("a file without a command borrows those of the nearest sources, if they agree", () =>
  checkCalls(`
    // file: build/compile_commands.json
    [{ "directory": "/w/build", "file": "/w/build/_deps/zip/a/main.c", "command": "cc" },
     { "directory": "/w/build", "file": "/w/a/main.c", "command": "cc -I/w/owl" },
     { "directory": "/w/build", "file": "/w/b/main.c", "command": "cc -I/w/wren" }]
    // file: build-old/compile_commands.json
    [{ "directory": "/w/build-old", "file": "/w/a/main.c", "command": "cc -I/w/wren" }]${HEADERS}
    // file: a/main.c
    #include /*import:owl/pins.h*/<pins.h>
    // file: a/parts/board.h
    #include /*import:owl/pins.h*/<pins.h>
    // file: b/main.c
    // file: b/new.c
    #include /*import:wren/pins.h*/<pins.h>
    // file: shared/board.h
    #include /*import:none*/<pins.h>
  `))
