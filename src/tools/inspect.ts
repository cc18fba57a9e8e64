import * as v from "valibot"
import { CairnError } from "../platform/errors"
import { filesNamed, missingPath } from "../query/files"
import { type Fact, inspectFile } from "../query/inspect"
import { defineTool, paging, text, whole } from "./define"
import { lines, plural, some } from "./wording"

export const inspect = defineTool({
  name: "inspect",
  kind: "reader",
  description: "A file's declarations, bindings and occurrences, with what each resolved to.",
  profile: "analysis",
  unlisted: true,
  input: {
    path: text("A file"),
    line: v.optional(v.pipe(whole(1), v.description("Only what stands on this line"))),
    ...paging(200),
  },
  commands: [
    {
      name: "inspect",
      description: "Print what cairn saw in a file, to find out why an edge is missing",
      positional: "path",
      examples: ["src/cart.ts --line 12"],
    },
  ],
  list: ["facts"],

  read(snapshot, { path, line, offset, limit }): { file: string; total: number; facts: Fact[] } {
    const files = filesNamed(snapshot, path)
    const [file] = files
    if (!file) throw missingPath(snapshot, path)
    if (files.length > 1) {
      throw new CairnError("invalid_argument", `${path} could be ${some(files.map((found) => found.path))}; give one`)
    }
    const facts = inspectFile(snapshot, file, line)
    return { file: file.path, total: facts.length, facts: facts.slice(offset, offset + limit) }
  },

  render: ({ file, total, facts }) => lines(`${file}: ${plural(total, "fact")}`, facts.map(rowOf)),
})

function rowOf({ line, column, kind, name, flags, expression, outcomes }: Fact): string {
  const place = [line, column].filter((part) => part !== undefined).join(":")
  const parts = [place, kind, name, flags.length > 0 && `[${flags.join(", ")}]`, expression && `= ${expression}`]
  return [...parts, outcomes && `→ ${outcomes.join("; ")}`].filter(Boolean).join(" ")
}
