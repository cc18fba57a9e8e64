// An edit to a manifest moves the edges of files that have not changed themselves.
import { expect, test } from "bun:test"
import { rmSync } from "node:fs"
import { join } from "node:path"
import { Sandbox, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()

const SCRIPT = { "x.js": "export function f() {}\n" }
const PYTHON = { "x.py": "def f(): ...\n" }
const HEADER = { "x.h": "static inline int f(void) { return 1; }\n" }
const importing = (specifier) => ({ "main.js": `import { f } from "${specifier}"\nf()\n` })
const commands = (side) => [{ directory: ".", file: "../main.c", arguments: ["cc", `-I../${side}`] }]

/** By folder: the files that both `a` and `b` have, the other files, and a manifest that chooses a side. */
const PROJECTS = {
  tsconfig: [
    SCRIPT,
    { ...importing("~/x"), "jsconfig.json": { extends: "./base" } },
    (side) => ({ "base.json": `// aliases\n{\n"compilerOptions": { "paths": { "~/*": ["./${side}/*",], }, },\n}` }),
  ],
  imports: [SCRIPT, importing("#x"), (side) => ({ "package.json": { imports: { "#x": `./${side}/x.js` } } })],
  pnpm: [
    { ...SCRIPT, "package.json": { name: "kit" } },
    { ...importing("kit/x"), "package.json": { dependencies: { kit: "workspace:*" } } },
    (side) => ({ "pnpm-workspace.yaml": `packages:\n  - ${side} # the one\n` }),
  ],
  vite: [
    SCRIPT,
    importing("@/x"),
    (side) => ({ "vite.config.js": `// aliases\nexport default {\nresolve: { alias: { "@": "/${side}" } },\n}` }),
  ],
  deno: [SCRIPT, importing("x"), (side) => ({ "deno.jsonc": `{\n"imports": { "x": "./${side}/x.js", }, // map\n}` })],
  pytest: [
    PYTHON,
    { "test_main.py": "from x import f\nf()\n" },
    (side) => ({ "pytest.ini": `[pytest]\npythonpath =\n  ${side}\n` }),
  ],
  setuptools: [
    {},
    {
      "main.py": "from space import deep\ndeep.x.f()\n",
      "pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["a", "b"]\n',
    },
    (side) => ({ [`${side}/space/deep/x.py`]: PYTHON["x.py"] }),
  ],
  cargo: [
    { "Cargo.toml": '[package]\nname = "kit"\n', "src/lib.rs": "pub fn f() {}\n" },
    { "src/main.rs": "fn main() { kit::f(); }\n" },
    (side) => ({ "Cargo.toml": `[package]\nname = "app"\n[dependencies]\nkit = { path = "${side}" }\n` }),
  ],
  path: [
    {},
    { "moved.rs": "fn g() { super::f(); }\n" },
    (side) => ({ [`${side}/lib.rs`]: '#[path = "../moved.rs"]\nmod moved;\nfn f() {}\n' }),
  ],
  msbuild: [
    { "Kit.csproj": "<Project />", "Kit.cs": "static class Kit { public static void F() {} }\n" },
    { "App.csproj": '<Project><Import Project="Parts.props" /></Project>', "Main.cs": "Kit.F();\n" },
    (side) => ({
      "Parts.props": `<?xml version="1.0"?>\n<Project>\n<ItemGroup><ProjectReference Include="${side}\\Kit.csproj" /></ItemGroup>\n</Project>`,
    }),
  ],
  ignored: [
    HEADER,
    { ".gitignore": "build/\n", "build/notes.txt": "", "main.c": "#include <x.h>\nint main(void) { return f(); }\n" },
    (side) => ({ "build/compile_commands.json": commands(side) }),
  ],
}

const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content, null, 2))
const under = (folder, files) => Object.entries(files).map(([path, content]) => [join(folder, path), textOf(content)])
const choices = (side) => Object.entries(PROJECTS).flatMap(([folder, [, , choose]]) => under(folder, choose(side)))
const asWindowsSaves = ([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]

test("each toolchain's edges follow its manifests as they come, change and go, also as Windows saves them", async () => {
  const files = Object.entries(PROJECTS).flatMap(([folder, [twins, others]]) => [
    ...under(`${folder}/a`, twins),
    ...under(`${folder}/b`, twins),
    ...under(folder, others),
  ])
  const project = sandbox.project(Object.fromEntries(files))
  await sandbox.run(["index", project])
  const called = async () => {
    const { stdout } = await sandbox.run(["export", "calls", "--project", project])
    return stdout.match(/(?<="targetFile":")\w+\/\w+/g)?.sort() ?? []
  }
  const sides = (side) => Object.keys(PROJECTS).map((folder) => `${folder}/${side}`)
  const remove = (side) => {
    for (const [path] of choices(side)) rmSync(join(project, path))
  }
  expect(await called()).toEqual([])

  writeFiles(project, Object.fromEntries(choices("a")))
  expect(await called()).toEqual(sides("a").sort())
  remove("a")
  writeFiles(project, Object.fromEntries(choices("b").map(asWindowsSaves)))
  expect(await called()).toEqual(sides("b").sort())
  await sandbox.api("index_repository", { project, full: true })
  expect(await called()).toEqual(sides("b").sort())
  remove("b")
  expect(await called()).toEqual([])
})

test("of what git ignores, only a compilation database is taken, unless .cairnignore keeps it out", async () => {
  const paths = ["", "build/", "build/deeper/", "build-old/", "node_modules/"].map((at) => `${at}compile_commands.json`)
  const written = {
    ".gitignore": "compile_commands.json\nbuild*/\nnode_modules/\n",
    ".cairnignore": "build-old/\n",
    "build/made.c": "",
    ...Object.fromEntries(paths.map((path) => [path, "[]"])),
  }
  const project = sandbox.project(written, "built")
  const { files } = await sandbox.call("get_outline", { project })
  expect(files.map(({ file }) => file).sort()).toEqual([".cairnignore", ".gitignore", paths[1], paths[0]])
})
