import grammar from "tree-sitter-ruby/tree-sitter-ruby.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { RubyExtractor } from "./extractor"
import { rubyRules } from "./rules"

export const ruby: Language = {
  name: "ruby",
  tests: { runs: /_(spec|test)\.rb$|(^|\/)test_[^/]*\.rb$/, supports: /(^|\/)spec\// },
  extensions: [".rb", ".rake", ".gemspec", ".ru", ".jbuilder", ".podspec", ".thor"],
  filenames: /^(Rake|Gem|Guard|Cap|Pod|Vagrant|Brew|Fast|Thor)file$/,
  interpreters: ["ruby", "jruby"],
  grammar,
  extract: (root, facts) => new RubyExtractor(facts).visit(root),
  rules: rubyRules,
}
