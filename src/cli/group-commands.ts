import { runChore } from "../client/daemon-control"
import { CairnError } from "../platform/errors"
import { onOneLine } from "../platform/escape"
import { GROUP_NAME, type Group, MAX_MEMBERS, readGroups } from "../platform/groups"
import { Home } from "../platform/home"
import { knownProjects } from "../store/registry"
import { plural } from "../tools/wording"
import { askJson } from "./ask"
import { type Commands, command, JSON_FLAG } from "./command"
import { printEither } from "./output"

const NAME = { name: { type: "positional", required: true, description: "The group's name" } } as const

const lineOf = ({ name, roots }: Group): string => onOneLine(`${name}: ${roots.join(", ")}`)

async function rootOf(project: string): Promise<string> {
  return (await askJson<{ root: string }>("index_status", { project, passive: true }, { "in-process": true })).root
}

function checkGroup(home: Home, { name, roots }: Group): void {
  const refuse = (problem: string): never => {
    throw new CairnError("invalid_argument", problem)
  }
  if (!GROUP_NAME.test(name)) refuse(`"${name}" cannot name a group; use up to 64 letters, digits, dots and dashes`)
  if (knownProjects(home).some((project) => project.name === name))
    refuse(`a project is named ${name}; choose another name`)
  if (roots.length > MAX_MEMBERS) refuse(`a group has at most ${MAX_MEMBERS} members`)
}

const set = command({
  meta: { description: "Name a group of projects, or replace the members of one" },
  args: {
    ...NAME,
    projects: { type: "positional", required: true, multiple: true, description: "Their folders or names" },
    ...JSON_FLAG,
  },
  async run({ args }) {
    const home = Home.fromEnvironment()
    const roots = new Set<string>()
    for (const project of args._.slice(1)) roots.add(await rootOf(project))
    const group = { name: args.name, roots: [...roots] }
    checkGroup(home, group)
    await runChore(home, { chore: "set-group", ...group })
    printEither(args.json, group, lineOf(group))
  },
})

const list = command({
  meta: { description: "List the groups, with their members" },
  args: JSON_FLAG,
  run({ args }) {
    const groups = readGroups(Home.fromEnvironment())
    printEither(args.json, { groups }, [plural(groups.length, "group"), ...groups.map(lineOf)].join("\n"))
  },
})

const remove = command({
  meta: { description: "Forget a group; its members stay as they are" },
  args: { ...NAME, ...JSON_FLAG },
  async run({ args }) {
    const result = await runChore<object>(Home.fromEnvironment(), { chore: "remove-group", name: args.name })
    printEither(args.json, result, `Removed ${args.name}`)
  },
})

const group = command({
  meta: {
    description: "Name groups of projects, which `search`, `find`, `callers` and `impact` take as --project",
    examples: ["set shop ~/code/storefront ~/code/orders", "remove shop"],
  },
  default: "list",
  subCommands: { set, list, remove },
})

export const groupCommands: Commands = { group }
