import type { Language } from "../language"
import { bash } from "./bash"
import { defineDescribed } from "./define"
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
import { solidity } from "./solidity"
import { zig } from "./zig"

const DESCRIPTIONS = [
  bash,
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
  solidity,
  zig,
]

export const DESCRIBED: Language[] = DESCRIPTIONS.map(defineDescribed)
