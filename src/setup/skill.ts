import { join } from "node:path"
import type { Agent } from "./agents"
import type { OwnFile } from "./config/file"
import skill from "./plugin/skills/cairn/SKILL.md" with { type: "text" }

const MARK =
  "<!-- `cairn setup` writes this file and `cairn uninstall` removes it. Delete this line to make it yours. -->"

/** The skill that tells an agent when to use cairn, once for each folder in which these agents look for skills. */
export function skillsFor(agents: Agent[]): OwnFile[] {
  const folders = new Set(agents.flatMap(({ skills }) => skills ?? []))
  return [...folders].map((folder) => ({
    label: "Skill",
    file: join(folder, "cairn/SKILL.md"),
    text: `${skill}\n${MARK}\n`,
    mark: MARK,
  }))
}
