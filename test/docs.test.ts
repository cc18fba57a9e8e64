import { expect, test } from "bun:test"
import { existsSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { ROOT } from "./support/sandbox"

const read = (page) => readFileSync(join(ROOT, page), "utf8")
const manual = [...new Bun.Glob("docs/*.md").scanSync(ROOT)]

test("the README leads to every page of the manual", () => {
  expect(manual.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([])
})

test("every link between pages leads somewhere", () => {
  const links = ["README.md", ...manual].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  )
  expect(links.length).toBeGreaterThan(30)
  expect(links.filter((path) => !existsSync(join(ROOT, path)))).toEqual([])
})
