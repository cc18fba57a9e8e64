import grammar from "tree-sitter-ruby/tree-sitter-ruby.wasm" with { type: "file" }
import { type Definition, defineLanguage } from "../language"
import { DEFINITIONS } from "./definitions"
import { CONDITIONS, EXPRESSIONS, TARGETS } from "./expressions"
import { rubyRules } from "./rules"
import { RubyWalk } from "./walk"

export const RUBY: Definition<RubyWalk> = {
  name: "ruby",
  extensions: [".rb", ".rake", ".gemspec", ".ru", ".jbuilder", ".podspec", ".thor"],
  filenames: /^(Rake|Gem|Guard|Cap|Pod|Vagrant|Brew|Fast|Thor)file$/,
  interpreters: ["ruby", "jruby"],
  tests: { runs: /_(spec|test)\.rb$|(^|\/)test_[^/]*\.rb$/, supports: /(^|\/)spec\// },
  grammar,
  rules: rubyRules,
  nodes: { ...DEFINITIONS, ...EXPRESSIONS },
  patterns: TARGETS,
  conditions: CONDITIONS,
}

export const ruby = defineLanguage(RUBY, RubyWalk)
