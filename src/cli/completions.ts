import { aliasesOf, type Command, type Commands, command, commandNamed, flagsOf, optionsOf, spelling } from "./command"
import { commandRows, describeFlag, type Row } from "./help"
import { print } from "./output"

// Each script asks the binary, so it never goes out of date. Where that offers nothing, it completes file names.
const SCRIPTS = {
  bash: `_cairn() {
  local IFS=$'\\n'
  COMPREPLY=($(cairn complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1))
}
complete -o default -F _cairn cairn`,
  zsh: `#compdef cairn
_cairn() {
  local -a offers
  offers=(\${(f)"$(cairn complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  offers=("\${(@)offers/$'\\t'/:}")
  if [[ -n $offers ]]; then _describe cairn offers; else _files; fi
}
if [[ $funcstack[1] == _cairn ]]; then _cairn "$@"; else compdef _cairn cairn; fi`,
  fish: `function __cairn_offers
    set -l typed (commandline -ct)
    cairn complete -- (commandline -opc)[2..-1] "$typed" 2>/dev/null; or __fish_complete_path "$typed"
end
complete -c cairn -f -a '(__cairn_offers)'`,
}

export const completionCommands = (loadCommands: () => Promise<Commands>): Commands => ({
  completions: command({
    meta: {
      description: "Print the completion script for a shell",
      examples: [
        "bash > ~/.local/share/bash-completion/completions/cairn",
        "zsh > ~/.zfunc/_cairn",
        "fish > ~/.config/fish/completions/cairn.fish",
      ],
    },
    subCommands: Object.fromEntries(
      Object.entries(SCRIPTS).map(([shell, script]) => [
        shell,
        command({ meta: { description: `The script for ${shell}` }, run: () => print(script) }),
      ]),
    ),
  }),
  complete: command({
    meta: { description: "List what the last word could become", hidden: true },
    args: { words: { type: "positional", required: false, multiple: true } },
    async run({ args: { _: words } }) {
      const typed = words.at(-1) ?? ""
      const root = command({ meta: { description: "" }, subCommands: await loadCommands() })
      const rows = offers(root, words.slice(0, -1), typed).filter(([word]) => word.startsWith(typed))
      if (rows.length === 0) return 1
      return print(rows.map((row) => row.join("\t")).join("\n"))
    },
  }),
})

function offers(current: Command, before: string[], typed: string): Row[] {
  if (current.subCommands) {
    const [word, ...rest] = before
    if (word === undefined) return commandRows(current.subCommands)
    const next = commandNamed(current.subCommands, word)
    return next ? offers(next, rest, typed) : []
  }
  if (before.includes("--")) return []
  const flags = flagsOf(current)
  const previous = before.at(-1)?.match(/^--?(.+)/)?.[1] ?? ""
  const [, awaited] = flags.find(([name, flag]) => [name, ...aliasesOf(flag)].includes(previous)) ?? []
  if (awaited && awaited.type !== "boolean") return (optionsOf(awaited) ?? []).map((option) => [option, ""])
  return typed.startsWith("-") ? flags.map(([name, flag]) => [spelling(name, flag), describeFlag(flag)]) : []
}
