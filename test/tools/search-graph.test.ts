import { beforeAll, expect, test } from "bun:test"
import { Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared()
const project = sandbox.project({
  "src/submarine.ts": "export class Submarine {\n  surface() {}\n  raisePeriscope() {}\n  resurface() {}\n}\n",
  "src/tender.ts":
    "export class Tender {\n  surface() {}\n}\nexport const full_speed = 1\nexport const fullXspeed = 2\n",
  "src/hashes.ts": "export function sha256Of() {}\nexport function sha512Of() {}\n",
  "test/submarine.test.ts": "export {}\n",
  "app/[id]/page.tsx": "export {}\n",
})
beforeAll(() => sandbox.run(["index", project]))

test.each([
  [{ query: "ISCOP" }, ["Submarine.raisePeriscope"]],
  [{ query: "of sha 256" }, ["sha256Of"]],
  [{ query: "of sha" }, ["sha256Of", "sha512Of"]],
  [{ query: "l_sp" }, ["full_speed"]],
  [{ query: "Submarine.sur" }, ["Submarine.surface", "Submarine.resurface"]],
  [{ query: "tender::sur" }, ["Tender.surface"]],
  [{ query: "Tender.*" }, ["Tender.surface"]],
  [{ query: "r*face" }, ["Submarine.resurface"]],
  [{ name_pattern: "\\A[[:upper:]]\\pL+er\\z" }, ["Tender"]],
  [{ query: "submarine", kind: "file" }, ["src/submarine.ts", "test/submarine.test.ts"]],
  [{ query: "submarine", kind: "file", tests: "only" }, ["test/submarine.test.ts"]],
  [{ query: "*.test.ts", kind: "file" }, ["test/submarine.test.ts"]],
  [{ query: "src/**/t*", kind: "file" }, ["src/tender.ts"]],
  [{ query: "[id]/page.tsx", kind: "file" }, ["app/[id]/page.tsx"]],
  [{ kind: "file", path: "app" }, ["app/[id]/page.tsx"]],
  [{ query: "Tender.ts" }, ["src/tender.ts"]],
  [{ query: "*.py", kind: "file" }, []],
])("%j", async (args, names) => {
  const { symbols } = await sandbox.api("search_graph", { project, ...args })
  expect(symbols.map(({ qualifiedName }) => qualifiedName)).toEqual(names)
})
