import type { Language } from "../legacy-language"
import { bash } from "./bash"
import { dart } from "./dart"
import type { Description } from "./description"
import { elixir } from "./elixir"
import { erlang } from "./erlang"
import { groovy } from "./groovy"
import { haskell } from "./haskell"
import { julia } from "./julia"
import { lua } from "./lua"
import { nix } from "./nix"
import { objc } from "./objc"
import { ocaml } from "./ocaml"
import { perl } from "./perl"
import { powershell } from "./powershell"
import { r } from "./r"
import { rulesOf } from "./rules"
import { scala } from "./scala"
import { solidity } from "./solidity"
import { Walker } from "./walker"
import { zig } from "./zig"

const DESCRIPTIONS = [
  bash,
  dart,
  elixir,
  erlang,
  groovy,
  haskell,
  julia,
  lua,
  nix,
  objc,
  ocaml,
  perl,
  powershell,
  r,
  scala,
  solidity,
  zig,
]

export const DESCRIBED: Language[] = DESCRIPTIONS.map(withBareTables).map((description) => ({
  ...description,
  extract: (root, facts) => new Walker(description, facts).file(root),
  rules: rulesOf(description),
}))

/** A node type such as `constructor` must not find what every object inherits. */
function withBareTables(description: Description): Description {
  const { declarations, calls, imports, exports, locals, packages } = description
  for (const table of [declarations, calls, imports, exports, locals, packages])
    if (table) Object.setPrototypeOf(table, null)
  return description
}
