// The commands that a package's manifest installs. `[project.scripts] shop = "shop.cli:main"` gives
// `["shop", "shop.cli:main"]`. A manifest is the user's file, so any part of it may be missing or of another shape.

import { parse as parseJsonc } from "jsonc-parser"

type Command = [name: string, target: string]

/** By file name. */
export const MANIFESTS = new Map<string, (text: string) => Command[]>([
  ["package.json", npmCommands],
  ["pyproject.toml", pythonCommands],
])

function npmCommands(text: string): Command[] {
  const { bin, main } = parseJsonc(text) ?? {}
  return [...commandsOf(typeof bin === "string" ? { bin } : bin), ...commandsOf({ main })]
}

interface PyProject {
  project?: { scripts?: unknown; "gui-scripts"?: unknown }
  tool?: { poetry?: { scripts?: unknown } }
}

function pythonCommands(text: string): Command[] {
  try {
    const { project, tool }: PyProject = Bun.TOML.parse(text)
    return [project?.scripts, project?.["gui-scripts"], tool?.poetry?.scripts].flatMap(commandsOf)
  } catch {
    return [] // no installer would read it either
  }
}

function commandsOf(table: unknown): Command[] {
  if (typeof table !== "object" || table === null) return []
  return Object.entries(table).filter((entry): entry is Command => typeof entry[1] === "string")
}
