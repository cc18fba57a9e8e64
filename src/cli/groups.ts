import { type Command, type Commands, commandNamed, type Group } from "./command"

// Each is imported on demand, so that a command pays for little but itself.
const daemon = async (): Promise<Commands> => (await import("./daemon-commands")).daemonCommands
const housekeeping = async (): Promise<Commands> => (await import("./housekeeping-commands")).housekeepingCommands
const languages = async (): Promise<Commands> => (await import("./language-commands")).languageCommands
const share = async (): Promise<Commands> => (await import("./share-commands")).shareCommands
const group = async (): Promise<Commands> => (await import("./group-commands")).groupCommands
const ui = async (): Promise<Commands> => (await import("./ui-command")).uiCommands
const tools = async (): Promise<Commands> => (await import("./tool-commands")).toolCommands
const scripting = async (): Promise<Commands> => (await import("./script-commands")).scriptCommands
const shell = async (): Promise<Commands> => (await import("./completions")).completionCommands(loadCommands)
const install = async (): Promise<Commands> => (await import("./install-commands")).installCommands

const GROUPS = {
  Questions: [tools],
  Scripting: [scripting, shell],
  Teams: [share, group],
  Daemon: [daemon],
  Installation: [install],
  Housekeeping: [housekeeping, languages, ui],
}

/** Every command, as help lists them. */
export function loadGroups(): Promise<Group[]> {
  return Promise.all(
    Object.entries(GROUPS).map(async ([title, loaders]) => ({
      title,
      commands: Object.assign({}, ...(await Promise.all(loaders.map((load) => load())))),
    })),
  )
}

export async function loadCommands(): Promise<Commands> {
  return Object.assign({}, ...(await loadGroups()).map(({ commands }) => commands))
}

export async function findCommand(name: string): Promise<Command | undefined> {
  // `stdio` is looked for first: it is the one whose start-up time and memory count most.
  for (const load of new Set([daemon, ...Object.values(GROUPS).flat()])) {
    const found = commandNamed(await load(), name)
    if (found) return found
  }
  return undefined
}
