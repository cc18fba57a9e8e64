import { messageOf } from "../../platform/errors"
import type { Home } from "../../platform/home"
import { checkBinary, checkDaemon, checkSandbox } from "./daemon"
import { checkDisk, checkFolder, checkLog, checkSettings, checkToken } from "./data-folder"
import { type Finding, problem } from "./finding"
import { checkLeftovers, checkProjects } from "./projects"

const CHECKS: Record<string, (home: Home) => Finding[] | Promise<Finding[]>> = {
  "data folder": checkFolder,
  token: checkToken,
  settings: checkSettings,
  log: checkLog,
  disk: checkDisk,
  sandbox: checkSandbox,
  binary: checkBinary,
  daemon: checkDaemon,
  projects: checkProjects,
  leftovers: checkLeftovers,
}

/** Looks at everything that can keep cairn from working, and changes nothing. */
export async function diagnose(home: Home): Promise<Finding[]> {
  const findings: Finding[] = []
  for (const [subject, check] of Object.entries(CHECKS)) {
    try {
      findings.push(...(await check(home)))
    } catch (error) {
      findings.push(
        problem(subject, `could not be checked: ${messageOf(error)}`, `make sure that you can read ${home.dir}`),
      )
    }
  }
  return findings
}
