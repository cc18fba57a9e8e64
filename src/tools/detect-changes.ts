import { join } from "node:path"
import * as v from "valibot"
import { CairnError } from "../platform/errors"
import { type ChangedFile, editOf, findChangedFiles, withFormerVersions } from "../query/impact/edits"
import { findImpact, type Impact } from "../query/impact/impact"
import { type CommonArgs, type Context, defineTool, flag, type Outcome, paging, type Tool, text, texts } from "./define"
import { impactInGroup } from "./groups/impact"
import { Members } from "./groups/members"
import { MAX_ANSWER_LENGTH, MAX_ROWS } from "./limits"
import { retrieve } from "./retrieve"
import { budgetFor, fitSections, roomIn, type Section, wholeSection } from "./sections"
import { inProject, lines, place, plural, some } from "./wording"

interface Report extends Impact {
  totalAffected: number
  truncated?: boolean
  nextOffset?: number
}

/** A diff takes two readings of one snapshot, because the base's versions are parsed in between. */
type Reading = Report | { files: ChangedFile[] }

type Dependent = Impact["affected"][number]

const EXPLAINED_GUESSES = 5

const TIES = {
  call: "calls",
  reference: "uses",
  extends: "extends",
  implements: "implements",
  overrides: "overrides",
  import: "imports",
  dispatch: "may dispatch to",
  member: "has",
  name: "names",
}

export const detectChanges: Tool = defineTool({
  name: "detect_changes",
  kind: "reader",
  description:
    "What a change affects: the changed symbols, their dependents and the tests to run. Default: uncommitted changes.",
  profile: "analysis",
  input: {
    base: v.optional(text("Git ref to compare with")),
    targets: v.optional(texts("Symbols or files, instead of a diff")),
    tests_only: flag("Print only the paths of the tests, for a test runner"),
    null: flag("With tests_only: end each path with a NUL, for xargs -0"),
    ...paging(50),
  },
  unlistedArguments: ["tests_only", "null"],
  commands: [
    {
      name: "impact",
      description: "Show what a change affects, and which tests to run",
      positional: "targets",
      examples: ["", "--base main", "Cart.total", "--tests-only --null | xargs -0 -r pytest"],
    },
  ],

  async run(context, args): Promise<Outcome<Reading>> {
    if (args.base && args.targets) throw new CairnError("invalid_argument", "give `base` or `targets`, not both")
    if (args.null && !args.tests_only) throw new CairnError("invalid_argument", "`null` needs `tests_only`")
    const members = await Members.of(context, detectChanges, args)
    if (!members) return reportOn(context, args)
    const impact = await impactInGroup(members, (project, targets) =>
      members.attempt(project, async () => {
        const whole = {
          ...args,
          ...(targets && { targets, base: undefined }),
          project: project.root,
          offset: 0,
          limit: MAX_ROWS,
        }
        const outcome = await reportOn(context, whole)
        members.note(project, outcome)
        return outcome.data
      }),
    )
    return members.outcome(pageOf(impact, args))
  },

  read(snapshot, args): Reading {
    const { files, base, targets } = args as typeof args & { files?: ChangedFile[] }
    if (!files && !targets) return { files: findChangedFiles(snapshot, base) }
    const impact = findImpact(snapshot, files?.map((file) => editOf(snapshot, file)) ?? [], targets ?? [])
    return pageOf(impact, args)
  },

  bare: ({ tests_only }) => tests_only,
  exact: (args) => args.null,
  isEmpty: (report, { tests_only }) => (report as Report)[tests_only ? "tests" : "changed"].length === 0,

  render(reading, { tests_only, null: endsInNul, base, offset, budget }, doubt, again) {
    const { changed, affected, totalAffected, tests, untraced, unfollowed, incomplete } = reading as Report
    if (endsInNul) return tests.map((test) => `${asOperand(test)}\0`).join("")
    if (tests_only) return lines(tests.map(asOperand))
    if (changed.length === 0 && doubt) return `A change to code was not found, but ${doubt}.`
    if (changed.length === 0)
      return `No code has changed since ${base ?? "the last commit; pass base to look further back"}.`
    const notes = lines(
      untraced.length > 0 && `Not traced, since no code names them: ${some(untraced)}`,
      unfollowed > 0 && `Not followed: ${plural(unfollowed, "dependent")} that only a string of guesses leads to.`,
      incomplete && "The change reaches so much that the search stopped early; run all tests.",
    )
    const sectionsWith = (remedy: string): Section[] => [
      wholeSection(
        `Changed (${changed.length})`,
        changed.map((one) => `${one.change} ${label(one)}`),
        remedy,
      ),
      ...testSections(tests, remedy),
      {
        title: `Dependents (${totalAffected}), by distance`,
        rows: affected.map((one, at) => dependentRow(one, affected[at - 1])),
        more: (shown: number) => offset + shown < totalAffected && `… more: ${again({ offset: offset + shown })}`,
      },
    ]
    const enough = budgetFor(sectionsWith(again({ budget: MAX_ANSWER_LENGTH })), notes.length)
    const sections = sectionsWith(again({ budget: enough }))
    return lines(fitSections(sections, roomIn(budget) - notes.length), notes || false)
  },
})

async function reportOn(context: Context, args: CommonArgs): Promise<Outcome<Report>> {
  const { host, caller } = context
  const first = await retrieve<Reading>(context, detectChanges, args)
  if (!("files" in first.data)) return { ...first, data: first.data }
  const unparsed = first.data.files
  const files = await host.schedule(caller, (signal) => withFormerVersions(unparsed, host.settings, signal))
  const pinned = { ...args, snapshot: first.snapshot, files }
  return { ...first, data: (await retrieve<Report>(context, detectChanges, pinned)).data }
}

function pageOf(impact: Impact, { offset, limit }: { offset: number; limit: number }): Report {
  const end = offset + limit
  const more = impact.affected.length > end && { truncated: true, nextOffset: end }
  return { ...impact, affected: impact.affected.slice(offset, end), totalAffected: impact.affected.length, ...more }
}

/** A runner would take `-x` or `+x` for an option, and `@x` for a file of further arguments. */
function asOperand({ file, root }: Impact["tests"][number]): string {
  if (root) return join(root, file)
  return /^[-+@]/.test(file) ? `./${file}` : file
}

/** The long tail gets a path each, so that it cannot bury the few that matter most. */
function testSections(tests: Impact["tests"], remedy: string): Section[] {
  if (tests.length === 0) return [wholeSection("No test was seen to reach the change", [])]
  const certain = tests.filter(({ confidence }) => confidence === "certain")
  const tail = tests.filter(({ confidence }) => confidence !== "certain")
  const withChain = (test: Impact["tests"][number]): string =>
    `${place(test)}: ${test.distance > 0 ? chainText(test) : "changed"}`
  const sections = [
    wholeSection(`Tests that reach it for certain (${certain.length}), nearest first`, certain.map(withChain), remedy),
    wholeSection(
      `Tests that may reach it (${tail.length}), likeliest first`,
      tail.map((test, at) => (at < EXPLAINED_GUESSES ? withChain(test) : inProject(test))),
      remedy,
    ),
  ]
  return sections.filter(({ rows }) => rows.length > 0)
}

/** Why it depends on the change is a heading, which the dependents that follow for the same reason share. */
function dependentRow(dependent: Dependent, above: Dependent | undefined): string {
  const reason = ({ distance, via }: Dependent): string => `${distance}: ${TIES[via.tie]} ${via.name}`
  const heading = above && reason(above) === reason(dependent) ? "" : `${reason(dependent)}\n  `
  return `${heading} ${label({ ...dependent, line: dependent.via.line })}${mark(dependent)}`
}

function label(unit: { kind: string; qualifiedName: string; file: string; line: number }): string {
  return `${place(unit)} ${unit.kind === "file" ? "(top level)" : unit.qualifiedName}`
}

function mark({ confidence }: { confidence: string }): string {
  return confidence === "guess" ? " (guess)" : ""
}

function chainText({ file, chain }: Impact["tests"][number]): string {
  return chain.filter((name) => name !== file).join(" → ")
}
