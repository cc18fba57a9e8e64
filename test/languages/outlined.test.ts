import { expect, test } from "bun:test"
import { outlineOf } from "./samples"

const namesOf = async (path, source) => (await outlineOf(path, source)).decls.map(({ name }) => name)
const table = (size, value) => Object.fromEntries(Array.from({ length: size }, (_, at) => [`key${at}`, value]))

test("a data file with many keys keeps its first level, and at most 200", async () => {
  expect(await namesOf("a.json", JSON.stringify(table(30, table(30, 1)), null, 1))).toEqual(Object.keys(table(30)))
  expect(await namesOf("a.json", JSON.stringify(table(900, 1), null, 1))).toEqual(Object.keys(table(200)))
})

test.each([
  ["a.proto", "message A {\n  int32 a = \nmessage B {\n}\n", "struct B"],
  ["a.graphql", "type A {\n  a(\ntype B {\n}\n", "struct B"],
  ["a.tf", 'variable "a" {\n  default = "half\nvariable "b" {\n}\n', "variable b"],
  ["a.sql", "create table a (\ncreate table b (id int);\n", "struct b"],
  ["a.cmake", "function(a\nfunction(b)\nendfunction()\n", "function b"],
])("%s goes on after a half-typed declaration", async (path, source, title) => {
  expect((await outlineOf(path, source)).decls.map(({ title }) => title)).toContain(title)
})
