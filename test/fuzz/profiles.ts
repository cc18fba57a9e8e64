import assert from "node:assert/strict"
import { parseProfile } from "../../src/query/profiles/formats"
import { parseLinkerName } from "../../src/query/profiles/linker-names"
import { hostileTexts, textOf } from "./texts"

const callFrame = (functionName, url) => ({ functionName, url, lineNumber: 3 })
const SAMPLES = [
  "main (app/jobs.py:9);run (/srv/a (copy)/jobs.py:2);JS:*spin file:///srv/a%20b/main.js:3:14 12\n",
  "kiln`<&mut kiln::Pot<T> as kiln::Heat>::heat::{{closure}}::h0123456789abcdef;_$LT$a..B$u20$as$u20$C$GT$::d_[k] 1\n",
  "bool ns::Oven<int>::operator<< <int>(int) const [clone .isra.0];x/srv.(*Server).Serve.func1.part.0+0x1f 3\n",
  JSON.stringify({
    nodes: [
      { id: 1, callFrame: callFrame("(root)", ""), children: [2, 3] },
      { id: 2, callFrame: callFrame("a", "file:///srv/a.js"), hitCount: 2 },
      { id: 3, callFrame: callFrame("b", "https://example.com/b.js") },
    ],
    samples: [2, 3, 3],
  }),
]
const TOKENS = [
  ..."<>()[]{};:.,`@9",
  "::",
  " (",
  ".py",
  "operator ",
  " as ",
  "impl ",
  ".cold",
  "a;",
  " 1\n",
  "JS:",
  "%2f",
]

export const profiles = {
  inputs: hostileTexts(TOKENS, SAMPLES),
  run(runs) {
    const tree = parseProfile(textOf(runs))
    const seen = new Set([undefined])
    for (const node of tree) {
      assert(seen.has(node.parent), "a parent comes before its children")
      assert(Number.isFinite(node.samples) && node.samples >= 0, "samples can be stored")
      assert(node.samples <= (node.parent?.samples ?? node.samples), "a parent has its children's samples")
      seen.add(node)
    }
    for (const { name } of new Set(tree.map(({ frame }) => frame))) parseLinkerName(name)
  },
}
