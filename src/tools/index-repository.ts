import * as v from "valibot"
import type { BuildCost } from "../indexer/full-build"
import type { Counts } from "../store/counts"
import { countIndex } from "../store/counts"
import { defineTool, flag, type Outcome, type Tool } from "./define"
import { gapNote } from "./gaps"
import { assertNotTooWide, locateRoot, registeredProject } from "./locate"
import { lines, plural } from "./wording"

interface Indexed {
  counts: Counts
  note?: string
  /** Present after a full build. */
  cost?: BuildCost
}

export const indexRepository: Tool = defineTool({
  name: "index_repository",
  kind: "writer",
  description: "Index a project now. Rarely needed: a first question does it, and edits are followed.",
  profile: "all",
  input: { full: flag("Rebuild from scratch"), repo_path: v.optional(v.pipe(v.string(), v.nonEmpty())) },
  unlistedArguments: ["repo_path"],
  commands: [
    {
      name: "index",
      description: "Index a project, and return when it is published",
      positional: "project",
      examples: ["", "--full ~/code/shop"],
    },
  ],

  async write(owner, context, args): Promise<Outcome<Indexed>> {
    const { host, caller } = context
    const named = args.project ?? args.repo_path
    const root = locateRoot(context, named)
    // Some hosts start their servers in the home folder, which is no request to index it.
    if (named === undefined && !registeredProject(context, root)) assertNotTooWide(root)
    const { project, cost, notPulled } = await owner.index(root, args.full, caller)
    const outcome = (await host.read(
      { tool: indexRepository.name, project, args, unwatched: false },
      caller,
    )) as Outcome<Indexed>
    return { ...outcome, notPulled, data: { ...outcome.data, cost } }
  },

  read: (snapshot): Indexed => ({ counts: countIndex(snapshot), note: gapNote(snapshot, "symbols") }),

  render({ counts, cost, note }) {
    const found = `${plural(counts.symbols, "symbol")}, ${plural(counts.edges, "edge")}`
    const time = cost ? `, in ${(cost.elapsedMs / 1000).toFixed(1)} s` : ""
    return lines(`Indexed ${plural(counts.files, "file")}: ${found}${time}`, note)
  },
})
