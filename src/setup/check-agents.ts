import { type Finding, note, ok, problem } from "../client/doctor/finding"
import { entryStates } from "./entries"

/** For `doctor`: whether each installed agent has an entry that can start. */
export function checkAgents(): Finding[] {
  return entryStates().map(({ agent, file, command, url, problem: unreadable }) => {
    if (unreadable) return note(agent, `${file} cannot be read (${unreadable})`, "mend it, then run `cairn setup`")
    if (url) return ok(agent, `connects to ${url}`)
    if (!command?.[0]) return note(agent, "has no entry for cairn", "run `cairn setup`")
    return Bun.which(command[0])
      ? ok(agent, `runs ${command.join(" ")}`)
      : problem(agent, `its entry runs ${command[0]}, which is gone`, "run `cairn setup`")
  })
}
