import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import type { Config, Format } from "./config/format"
import { json } from "./config/json"
import { toml } from "./config/toml"
import { userFolder } from "./installation"

export const AGENT_IDS = [
  "claude-code",
  "claude-desktop",
  "codex",
  "copilot",
  "cursor",
  "vscode",
  "gemini",
  "opencode",
  "windsurf",
  "zed",
] as const

/** A program that hosts MCP servers, and how its user-level config names one. */
export interface Agent {
  id: (typeof AGENT_IDS)[number]
  name: string
  file: string
  /** Where else an entry of ours may be, from before the host changed files. */
  otherFiles?: string[]
  /** Whose presence shows that the host is installed; by default the file's folder. */
  signs?: string[]
  format?: Format
  /** The key that holds its servers. */
  section: string
  /** The key of an entry's variables; by default `env`. */
  variablesKey?: string
  /** The folder in which it looks for the user's skills. */
  skills?: string
  stdio(command: string[]): Config
  /** Absent where the host cannot take the token from a variable. */
  http?(url: string): Config
}

const plain = ([command, ...args]: string[]): Config => ({ command, args })
const typed = (command: string[]): Config => ({ type: "stdio", ...plain(command) })
const bearer = (reference: string): Config => ({ headers: { Authorization: `Bearer ${reference}` } })
const SHELL_STYLE = bearer(`\${CAIRN_TOKEN}`)
const EDITOR_STYLE = bearer(`\${env:CAIRN_TOKEN}`)

export function claudeFolder(): string {
  return userFolder("CLAUDE_CONFIG_DIR", ".claude")
}

export function knownAgents(): Agent[] {
  const home = homedir()
  const xdg = userFolder("XDG_CONFIG_HOME", ".config")
  const isMac = process.platform === "darwin"
  const applications = isMac ? join(home, "Library/Application Support") : xdg
  const claudeFile = join(userFolder("CLAUDE_CONFIG_DIR", ""), ".claude.json")
  const opencodeJson = join(xdg, "opencode", "opencode.json")
  const opencode = [`${opencodeJson}c`, opencodeJson]
  const [devin, codeium] = [
    join(home, ".config/devin/mcp_config.json"),
    join(home, ".codeium/windsurf/mcp_config.json"),
  ]
  const sharedSkills = join(home, ".agents/skills")
  const isOldWindsurf = existsSync(dirname(codeium)) && !existsSync(dirname(devin))
  return [
    {
      id: "claude-code",
      name: "Claude Code",
      file: claudeFile,
      signs: [claudeFile, claudeFolder()],
      skills: join(claudeFolder(), "skills"),
      section: "mcpServers",
      stdio: typed,
      http: (url) => ({ type: "http", url, ...SHELL_STYLE }),
    },
    {
      id: "claude-desktop",
      name: "Claude Desktop",
      file: join(applications, "Claude/claude_desktop_config.json"),
      section: "mcpServers",
      stdio: plain,
    },
    {
      id: "codex",
      name: "Codex",
      file: join(userFolder("CODEX_HOME", ".codex"), "config.toml"),
      format: toml,
      skills: sharedSkills,
      section: "mcp_servers",
      stdio: plain,
      http: (url) => ({ url, bearer_token_env_var: "CAIRN_TOKEN" }),
    },
    {
      id: "copilot",
      name: "GitHub Copilot CLI",
      file: join(userFolder("COPILOT_HOME", ".copilot"), "mcp-config.json"),
      skills: sharedSkills,
      section: "mcpServers",
      stdio: (command) => ({ type: "local", ...plain(command), tools: ["*"] }),
    },
    {
      id: "cursor",
      name: "Cursor",
      file: join(home, ".cursor/mcp.json"),
      section: "mcpServers",
      stdio: plain,
      http: (url) => ({ url, ...EDITOR_STYLE }),
    },
    {
      id: "vscode",
      name: "VS Code",
      file: join(applications, "Code/User/mcp.json"),
      section: "servers",
      stdio: typed,
      http: (url) => ({ type: "http", url, ...EDITOR_STYLE }),
    },
    {
      id: "gemini",
      name: "Gemini CLI",
      file: join(userFolder("GEMINI_CLI_HOME", ""), ".gemini/settings.json"),
      skills: join(userFolder("GEMINI_CLI_HOME", ""), ".agents/skills"),
      section: "mcpServers",
      stdio: plain,
      http: (url) => ({ type: "http", url, ...SHELL_STYLE }),
    },
    {
      id: "opencode",
      name: "OpenCode",
      file: opencode.find((file) => existsSync(file)) ?? opencodeJson,
      otherFiles: opencode,
      skills: sharedSkills,
      section: "mcp",
      variablesKey: "environment",
      stdio: (command) => ({ type: "local", command }),
      http: (url) => ({ type: "remote", url, oauth: false, ...bearer("{env:CAIRN_TOKEN}") }),
    },
    {
      id: "windsurf",
      name: "Windsurf",
      file: isOldWindsurf ? codeium : devin,
      otherFiles: [codeium],
      section: "mcpServers",
      stdio: plain,
      http: isOldWindsurf ? (serverUrl) => ({ serverUrl, ...EDITOR_STYLE }) : undefined,
    },
    {
      id: "zed",
      name: "Zed",
      file: join(isMac ? join(home, ".config") : xdg, "zed/settings.json"),
      section: "context_servers",
      stdio: plain,
    },
  ]
}

export function isInstalled({ file, signs = [dirname(file)] }: Agent): boolean {
  return signs.some((path) => existsSync(path))
}

export function formatOf(agent: Agent): Format {
  return agent.format ?? json
}
