import type { Publication } from "../../query/crossing/published"
import { publicationOf } from "../../query/crossing/published"
import { type Users, usersOf } from "../../query/crossing/users"
import { SiteFilter } from "../../query/site-filter"
import type { PublicSymbol } from "../../query/symbols"
import type { Question } from "../../query/trace/trace"
import type { Project } from "../../store/registry"
import { defineTool } from "../define"
import type { Members } from "./members"

type Narrowing = Pick<Question, "relation" | "path" | "tests">

/** Its arguments come from `usersInOthers` alone: the schema lets no caller's through. */
export const crossing = defineTool({
  name: "crossing",
  kind: "reader",
  description: "What one member of a group publishes, or where another uses that.",
  profile: "scout",
  unlisted: true,
  input: {},
  commands: [],
  read(snapshot, args): Publication | Users {
    const {
      symbols = [],
      publication,
      ...narrowing
    } = args as unknown as Narrowing & { symbols?: PublicSymbol[]; publication?: Publication }
    if (!publication) return publicationOf(snapshot, symbols)
    return usersOf(snapshot, publication, narrowing.relation, SiteFilter.of(snapshot, narrowing))
  },
  render: () => "",
})

/** Where the other members use these symbols of `home`. */
export async function usersInOthers(
  members: Members,
  home: Project,
  symbols: PublicSymbol[],
  { relation, path, tests }: Narrowing,
): Promise<(Users & { project: Project })[]> {
  const publication = symbols.length > 0 ? await members.read<Publication>(home, crossing, { symbols }) : undefined
  const found: (Users & { project: Project })[] = []
  for (const project of publication ? members.projects.filter((other) => other !== home) : []) {
    const users = await members.read<Users>(project, crossing, { publication, relation, path, tests })
    if (users) found.push({ ...users, project })
  }
  return found
}
