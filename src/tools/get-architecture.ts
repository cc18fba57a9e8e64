import * as v from "valibot"
import { CairnError } from "../platform/errors"
import { type Aspect, type Aspects, describeArchitecture } from "../query/architecture/architecture"
import { pathFilter } from "../query/files"
import { filesUnder } from "../store/files"
import type { Snapshot } from "../store/snapshot"
import { type Again, defineTool, paging, text, texts } from "./define"
import { fitSections, roomIn, type Section } from "./sections"
import { lines, place, plural, some } from "./wording"

type Report = Partial<Aspects> & {
  /** How many rows each aspect has. `hotspots` and `unused` count no further than one past the page. */
  totals: Partial<Record<Aspect, number>>
  truncated?: boolean
  nextOffset?: number
}

interface Presentation<Rows> {
  argument: string
  title: string
  /** Its rows are not counted to the end. */
  open?: boolean
  rows(found: Rows): string[]
}

const ASPECTS: { [Name in Aspect]: Presentation<Aspects[Name]> } = {
  languages: {
    argument: "languages",
    title: "Languages",
    rows: (all) =>
      all.map(({ language, files, lines }) => `${language}: ${plural(files, "file")}, ${plural(lines, "line")}`),
  },
  packages: {
    argument: "packages",
    title: "Packages, without tests",
    rows: (all) => all.map(({ path, files, lines }) => `${path}: ${plural(files, "file")}, ${plural(lines, "line")}`),
  },
  dependencies: {
    argument: "dependencies",
    title: "Dependencies, with uses",
    rows: (all) => all.map(({ from, to, count, cyclic }) => `${from} → ${to} ${count}${cyclic ? " (in a cycle)" : ""}`),
  },
  cycles: {
    argument: "cycles",
    title: "Cycles",
    rows: (all) =>
      all.map(({ level, members, loop }) => {
        const others = members.filter((member) => !loop.includes(member))
        return `${plural(members.length, level)}: ${loop.join(" → ")}${others.length > 0 ? `; also ${some(others, 3)}` : ""}`
      }),
  },
  entryPoints: {
    argument: "entry_points",
    title: "Entry points",
    rows: (all) => all.map((entry) => `${place(entry)} ${entry.name} (${entry.reason})`),
  },
  hotspots: {
    argument: "hotspots",
    title: "Most depended on",
    open: true,
    rows: (all) => all.map((one) => `${place(one)} ${one.qualifiedName}, by ${plural(one.dependents, "file")}`),
  },
  clusters: {
    argument: "clusters",
    title: "Clusters of files that use each other",
    rows: (all) =>
      all.map(
        ({ name, size, cohesion, files }) =>
          `${name} (${size} files, cohesion ${cohesion}): ${files.slice(0, 3).join(", ")}`,
      ),
  },
  routes: {
    argument: "routes",
    title: "HTTP routes",
    rows: (all) =>
      all.map(({ method, path, handler, ...route }) => {
        const handled = handler ? ` → ${handler.qualifiedName} ${place(handler)}` : ""
        return `${method} ${path} (${route.framework}, ${place(route)})${handled}`
      }),
  },
  unused: {
    argument: "unused",
    title: "Unused: not used, named, routed, overriding or offered to other projects",
    open: true,
    rows: (all) => all.map((symbol) => `${place(symbol)} ${symbol.kind} ${symbol.qualifiedName}`),
  },
}
const NAMES = Object.keys(ASPECTS) as Aspect[]
const ARGUMENTS = NAMES.map((name) => ASPECTS[name].argument).join(", ")

const LARGE = 4000

export const getArchitecture = defineTool({
  name: "get_architecture",
  kind: "reader",
  description: "How the project or a folder is put together.",
  profile: "analysis",
  input: {
    path: v.optional(text("Folder or glob")),
    aspects: v.optional(texts(`Any of ${ARGUMENTS}; default all`)),
    ...paging(50),
  },
  commands: [
    {
      name: "architecture",
      description: "Show packages, dependencies, cycles, routes and unused code",
      positional: "aspects",
      examples: ["", "routes", "packages cycles --path src"],
    },
  ],

  read(snapshot, { path, aspects, offset, limit }): Report {
    const wanted = aspects?.flatMap((given) => given.split(",")).map(aspectNamed) ?? overview(snapshot)
    const end = offset + limit
    const describe = describeArchitecture(snapshot, pathFilter(snapshot, path), end + 1)
    const found = [...new Set(wanted)].map((name) => [name, describe[name]()] as const)
    return {
      ...Object.fromEntries(found.map(([name, rows]) => [name, rows.slice(offset, end)])),
      totals: Object.fromEntries(found.map(([name, rows]) => [name, rows.length])),
      ...(found.some(([, rows]) => rows.length > end) && { truncated: true, nextOffset: end }),
    }
  },

  render(report, { aspects, budget, offset }, doubt, again) {
    const sections = NAMES.flatMap((name) => sectionOf(name, report, offset, again, doubt) ?? [])
    const skipped = !aspects && !report.unused && "Unused code was not looked for: aspects=unused, best with path"
    return lines(fitSections(sections, roomIn(budget)), skipped)
  },

  isEmpty: ({ totals }) => Object.values(totals).every((total) => total === 0),
})

/** Unused code takes seconds to find in a large project, so there it must be asked for. */
function overview(snapshot: Snapshot): Aspect[] {
  return filesUnder(snapshot, "").length > LARGE ? NAMES.filter((name) => name !== "unused") : NAMES
}

function aspectNamed(given: string): Aspect {
  const name = NAMES.find((known) => known.toLowerCase() === given.toLowerCase().replace(/[^a-z]/g, ""))
  if (!name) throw new CairnError("invalid_argument", `no aspect ${JSON.stringify(given)}; choose from ${ARGUMENTS}`)
  return name
}

function sectionOf<Name extends Aspect>(
  name: Name,
  report: Report,
  offset: number,
  again: Again,
  doubt?: string,
): Section | undefined {
  const total = report.totals[name]
  if (total === undefined) return undefined
  const { argument, title, open, rows } = ASPECTS[name]
  const found = rows(report[name] as Aspects[Name])
  const isUncounted = open && total > offset + found.length
  const count = isUncounted ? `over ${total - 1}` : total
  const none = doubt ? `0 found, but ${doubt}` : "none"
  return {
    title: `${title} (${total === 0 ? none : count})`,
    rows: found,
    more: (shown) => offset + shown < total && `… more: ${again({ aspects: [argument], offset: offset + shown })}`,
  }
}
