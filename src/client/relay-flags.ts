import type { RelayOptions } from "./relay"

const FLAGS =
  /^(?: --tool-profile[ =](?<before>all|analysis|scout))?(?: --(?<mode>no-start|in-process|standalone))?(?: --tool-profile[ =](?<after>all|analysis|scout))?$/

/** Reads the usual flags of `cairn stdio` without loading the CLI. Anything else is left to the CLI, to explain. */
export function plainRelayOptions(args: string[]): RelayOptions | undefined {
  const groups = args
    .map((arg) => ` ${arg}`)
    .join("")
    .match(FLAGS)?.groups
  return (
    groups && { profile: groups.after ?? groups.before ?? "all", mode: (groups.mode ?? "auto") as RelayOptions["mode"] }
  )
}
