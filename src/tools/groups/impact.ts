// `detect_changes` in a group: each member's own changes, and then, round by round, whatever in the other members uses
// what has been reached so far.
import { CairnError } from "../../platform/errors"
import type { Impact } from "../../query/impact/impact"
import type { PublicSymbol } from "../../query/symbols"
import type { TracedEdge } from "../../query/trace/trace"
import type { Project } from "../../store/registry"
import { usersInOthers } from "./crossing"
import type { Members } from "./members"

/** How many symbols of one member are looked for in the others, nearest first, and how many of their users are followed. */
const MAX_CROSSED = 500
const MAX_FOLLOWED = 500

type Reached = PublicSymbol & { distance: number; confidence: "certain" | "guess" }

/** The impact in one member: of its own changes or the targets that were asked about, or else of these. */
export type ImpactIn = (project: Project, targets?: string[]) => Promise<Impact | undefined>

export async function impactInGroup(members: Members, impactIn: ImpactIn): Promise<Impact> {
  const merged: Impact = { changed: [], affected: [], tests: [], untraced: [], unfollowed: 0 }
  const seen = new Set<string>()
  const isNew = (...key: string[]): boolean => !seen.has(key.join(" ")) && Boolean(seen.add(key.join(" ")))
  const pending: { project: Project; reached: Reached[] }[] = []
  const add = (project: Project, impact: Impact): void => {
    const { name } = project
    const changed = impact.changed.filter(({ id }) => isNew(name, id))
    const affected = impact.affected.filter(({ id }) => isNew(name, id))
    const tests = impact.tests.filter(({ file }) => isNew(name, "test", file))
    merged.changed.push(...changed.map((one) => ({ ...one, project: name })))
    merged.affected.push(...affected.map((one) => ({ ...one, project: name })))
    merged.tests.push(...tests.map((one) => ({ ...one, project: name, root: project.root })))
    merged.untraced.push(...impact.untraced.map((path) => `${name}:${path}`))
    merged.unfollowed += impact.unfollowed
    merged.incomplete ||= impact.incomplete
    pending.push({
      project,
      reached: [...changed.map((one): Reached => ({ ...one, distance: 0, confidence: "certain" })), ...affected],
    })
  }

  for (const project of members.projects) {
    const impact = await impactIn(project)
    if (impact) add(project, impact)
  }
  if (pending.length === 0) throw new CairnError("not_found", "no member of the group has that base, or those targets")
  let followed = 0
  for (const { project, reached } of pending) {
    const crossed = reached.filter(({ kind }) => kind !== "file").slice(0, MAX_CROSSED)
    const byId = new Map(crossed.map((symbol) => [symbol.id, symbol]))
    merged.incomplete ||= reached.length > MAX_CROSSED || undefined
    for (const users of await usersInOthers(members, project, crossed, { relation: "references", tests: "include" })) {
      const doubtful = users.unresolved.flatMap((site) => guessedEdge(site, crossed))
      for (const edge of [...users.edges, ...doubtful].filter(({ role }) => role !== "import")) {
        const used = byId.get(edge.to.id)
        if (!used || !isNew(users.project.name, "followed", edge.from.id)) continue
        merged.incomplete ||= ++followed > MAX_FOLLOWED || undefined
        const impact = followed > MAX_FOLLOWED ? undefined : await impactIn(users.project, [edge.from.id])
        if (impact) add(users.project, behind(impact, edge, used, project))
      }
    }
  }
  merged.affected.sort((one, other) => one.distance - other.distance)
  return merged
}

type Use = Pick<TracedEdge, "from" | "to" | "line" | "kind" | "role" | "confidence" | "test">

function guessedEdge(
  { name, from, line }: { name: string; from: PublicSymbol; line: number },
  crossed: Reached[],
): Use[] {
  const to = crossed.find((symbol) => symbol.name === name)
  return to ? [{ from, to, line, kind: "reference", role: "read", confidence: "guess" }] : []
}

/** The impact of a symbol that has not changed itself, but uses one in another member that is reached. */
function behind(impact: Impact, edge: Use, used: Reached, home: Project): Impact {
  const name = `${home.name}:${used.qualifiedName}`
  const isSure = edge.confidence === "certain" && used.confidence === "certain"
  const further = <Row extends Pick<Reached, "distance" | "confidence">>(row: Row): Row => ({
    ...row,
    distance: row.distance + used.distance + 1,
    confidence: isSure ? row.confidence : "guess",
  })
  const user = {
    ...edge.from,
    distance: 0,
    via: { name, tie: edge.kind, line: edge.line },
    confidence: "certain" as const,
  }
  return {
    ...impact,
    changed: [],
    untraced: [],
    affected: [...(edge.test ? [] : [user]), ...impact.affected].map(further),
    tests: impact.tests.map((test) => further({ ...test, chain: [...test.chain, name] })),
  }
}
