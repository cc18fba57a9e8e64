import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { detectLanguage, LANGUAGES } from "../../src/languages/registry"

const doc = (name) => readFileSync(`${import.meta.dir}/../../docs/${name}`, "utf8")

test.each([
  ["bin/run", "#!/usr/bin/env -S LANG=C python3.12 -u\n", "python"],
  ["bin/run", "#! /bin/sh\n", "bash"],
  ["bin/run", "#!perl -w\n", "perl"],
  ["bin/run", "#!/usr/bin/env Rscript\n", "r"],
  ["debian/rules", "#!/usr/bin/make -f\n", "make"],
  ["bin/run", "#!/usr/bin/unheard-of\n", undefined],
  ["Dockerfile.dev", "", "dockerfile"],
  ["dockerfile.go", "", "go"],
  ["GNUmakefile", "", "make"],
  ["Makefile.PL", "use strict;\n", "perl"],
  ["CMakeLists.txt", "", "cmake"],
  ["notes.txt", "", undefined],
  ["a.h", "int f(void);\n", "c"],
  ["a.h", "namespace a {\nclass B {};\n}\n", "cpp"],
  ["a.h", "@class B;\n@interface A : NSObject\n@end\n", "objc"],
  ["a.cpp", "int f();\n", "cpp"],
  ["a.mm", "int f();\n", "objc"],
  ["a.m", "#import <Foundation/Foundation.h>\n", "objc"],
  ["matlab.m", "function y = f(x)\n  y = x;\nend\n", undefined],
  ["a.pl", "sub f { 1 }\n", "perl"],
  ["prolog.pl", "parent(a, b).\n", undefined],
  ["verilog.v", "module a; endmodule\n", undefined],
  ["package.json", "{}", "json"],
  ["package-lock.json", "{}", undefined],
  ["pnpm-lock.yaml", "a: 1\n", undefined],
  ["card.blade.php", "", "blade"],
  ["a.html", "<p>{{ total }}</p>", "html"],
  ["a.html", "{% if total %}{{ total }}{% endif %}", "jinja"],
  ["a.html", "<p>total</p>", undefined],
  ["clock.json", "{}", "json"],
])("%s with %j is %p", (path, source, name) => {
  expect(detectLanguage(path, source, {})?.name).toBe(name)
})

test("bulk data is plain text", () => {
  expect(detectLanguage("rows.json", `[\n${"1,\n".repeat(100_000)}1]`, {})).toBeUndefined()
  expect(detectLanguage("line.json", `[${"1,".repeat(2000)}1]`, {})).toBeUndefined()
})

test("the user's extensions come first", () => {
  expect(detectLanguage("a.INC", "", { inc: "php" }).name).toBe("php")
  expect(detectLanguage("a.h", "", { "*.h": "objc" }).name).toBe("objc")
})

test("the docs list every language with its extensions", () => {
  const rows = [...doc("languages.md").matchAll(/^\| `(\w+)` \| ([^|]*)\|/gm)]
  const listed = rows.map(([, name, files]) => [name, files.match(/(?<=^| )\.[\w+.]+/g) ?? []])
  expect(Object.fromEntries(listed)).toEqual(
    Object.fromEntries(LANGUAGES.map(({ name, extensions }) => [name, extensions])),
  )
})
