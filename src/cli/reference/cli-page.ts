import { type Command, visible } from "../command"
import { findCommand, loadGroups } from "../groups"
import { examplesOf, flagRows, positionalRows, type Row, usageLine } from "../help"
import { code, GENERATED, page, shell, table } from "./markdown"

const SHARED_FLAGS = /^--(project|snapshot|budget|json|no-start|in-process)\b/

const MANNERS = `- Results go to stdout; progress and errors go to stderr. An error is one line with the cause and the fix.
- The exit status is 0 on success, 1 for no match, and 2 for bad usage or a failure. A symbol or path that does not exist is a failure; a search with no hits is not.
- With \`--json\`, a failure also prints \`{"error": {"code", "message", "retryable"}}\` on stdout. [tools.md](tools.md) has the shapes of the answers.
- The project is the one around the current folder. A path that exists from the current folder is taken from there, and any other from the project's root.
- Text answers stay under \`--budget\` characters, unless \`--limit\` asks for a number of rows.
- After \`--\` nothing is a flag: \`cairn search -- --force\`.
- Colour and the progress bar appear only on a terminal. \`NO_COLOR\` turns colour off.`

export async function cliPage(): Promise<string> {
  const groups = await loadGroups()
  const search = await findCommand("search")
  const shared = (search ? flagRows(search) : []).filter(([label]) => SHARED_FLAGS.test(label))
  return page([
    "# Commands",
    GENERATED,
    "`cairn COMMAND --help` prints the same, and `cairn --version` the version.",
    MANNERS,
    "## Shared flags",
    parameterTable(shared),
    ...groups.flatMap(({ title, commands }) => [
      `## ${title}`,
      ...visible(commands).flatMap(([name, command]) => commandBlocks(`cairn ${name}`, command, shared)),
    ]),
  ])
}

function commandBlocks(title: string, command: Command, shared: Row[]): string[] {
  const isShared = ([label, text]: Row): boolean => shared.some((row) => row[0] === label && row[1] === text)
  const flags = flagRows(command)
  const also = flags.filter(isShared).map(([label]) => code(label.replace(/ .*/, "")))
  return [
    `${"#".repeat(title.split(" ").length + 1)} ${code(usageLine(title, command))}`,
    `${command.meta.description}.${also.length > 0 ? ` Takes ${also.join(", ")}.` : ""}`,
    parameterTable([...positionalRows(command), ...flags.filter((row) => !isShared(row))]),
    shell(examplesOf(title, command)),
    ...visible(command.subCommands ?? {}).flatMap(([name, inner]) => commandBlocks(`${title} ${name}`, inner, shared)),
  ]
}

function parameterTable(rows: Row[]): string {
  return table(
    ["Argument", "Meaning"],
    rows.map(([label, description]) => [code(label), description]),
  )
}
