import { type ArgsDef, type CommandDef, defineCommand } from "citty"
import { Session } from "../client/session"
import { Meta, type ToolResult } from "../mcp/wire"
import { CairnError } from "../platform/errors"
import { argumentsOf } from "../tools/arguments"
import { TOOLS } from "../tools/catalog"
import type { Command, Tool } from "../tools/define"

const session = new Session({ folder: process.cwd(), profile: "all", name: "cli" })

export async function ask(name: string, args: object): Promise<{ text: string; status: number }> {
  const response = await session.send(
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } },
    new AbortController().signal,
    () => {},
  )
  if (response.error) throw new CairnError("internal", response.error.message)
  const { content, isError, _meta } = response.result as ToolResult
  return { text: content[0].text, status: isError ? 2 : _meta?.[Meta.empty] ? 1 : 0 }
}

export async function printAnswer(name: string, args: object): Promise<void> {
  const { text, status } = await ask(name, args)
  await Bun.write(Bun.stdout, `${text}\n`)
  process.exitCode = status
}

function commandFor(tool: Tool, { name, description, positional, fixed }: Command): CommandDef {
  const known = argumentsOf(tool)
  const flags: ArgsDef = Object.fromEntries(
    known.map((argument) => [
      argument.name.replaceAll("_", "-"),
      { type: argument.type === "boolean" ? "boolean" : "string" },
    ]),
  )
  return defineCommand({
    meta: { name, description },
    args: { ...flags, json: { type: "boolean" } } as ArgsDef,
    run({ args }) {
      const given = Object.fromEntries(
        known.map((argument) => [argument.name, args[argument.name.replaceAll("_", "-")] as unknown]),
      )
      if (positional && args._.length > 0)
        given[positional] =
          known.find((argument) => argument.name === positional)!.type === "array" ? args._ : args._.join(" ")
      return printAnswer(tool.name, { ...given, ...fixed, ...(args.json ? { format: "json" } : {}) })
    },
  })
}

export const toolCommands: Record<string, CommandDef> = Object.fromEntries(
  TOOLS.flatMap((tool) => tool.commands.map((command) => [command.name, commandFor(tool, command)])),
)
