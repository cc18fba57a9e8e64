import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { LANGUAGES } from "../../src/languages/registry"
import { copyTree } from "../../src/syntax/copy-tree"
import { loadParser } from "../../src/syntax/parser"

// Text that every grammar makes something of, errors and missing tokens included.
const SOURCES = [
  readFileSync(new URL("../../src/platform/wait.ts", import.meta.url), "utf8"),
  '# note\nclass A(B):\n    def f(self, é=1):\n        """😀"""\n        return g(x.y, [1, 2])\n',
  'package a\n// note\nfunc (a *A) F(b, c int) error {\n\tx := []T{{1}}\n\treturn g("s", x[0]\n}\nint main() { return 0 }\n',
  "",
]

function throughCursor(cursor) {
  const { nodeType, currentFieldName, startIndex, endIndex, startPosition } = cursor
  const [children, tokens] = [[], []]
  if (cursor.gotoFirstChild()) {
    do {
      if (!cursor.nodeIsNamed) tokens.push(throughCursor(cursor))
      else if (!cursor.nodeType.endsWith("comment")) children.push(throughCursor(cursor))
    } while (cursor.gotoNextSibling())
    cursor.gotoParent()
  }
  return [nodeType, currentFieldName ?? "", startIndex, endIndex, startPosition.row + 1, children, tokens]
}

const copied = (node) => [
  node.type,
  node.role,
  node.start,
  node.end,
  node.line,
  node.children.map(copied),
  node.tokens.map(copied),
]

test("the copy from memory equals the cursor's view, in every grammar", async () => {
  for (const grammar of new Set(LANGUAGES.flatMap((language) => language.grammar ?? []))) {
    const { parser, tables } = await loadParser(grammar)
    for (const source of SOURCES) {
      const tree = parser.parse(source)
      expect(copied(copyTree(tree, tables, source).root), grammar).toEqual(throughCursor(tree.walk()))
    }
  }
})
