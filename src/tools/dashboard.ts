// What the dashboard's pages need beyond the agents' tools. They are unlisted, and their text is their JSON.
import * as v from "valibot"
import { findBookmarked } from "../query/bookmark"
import { linkedSource } from "../query/linked-source"
import { defineTool, text, whole } from "./define"
import { locateRoot } from "./locate"

const MAX_LINES = 5000

const render = (data: object): string => JSON.stringify(data)

export const viewSource = defineTool({
  name: "view_source",
  kind: "reader",
  description: "Lines of the file at exactly this path, with the declaration that each name leads to.",
  profile: "analysis",
  unlisted: true,
  input: { path: text("A file"), line: v.optional(whole(1), 1), lines: v.optional(whole(1, MAX_LINES), MAX_LINES) },
  commands: [],
  worksOnText: true,
  read: (snapshot, { path, line, lines }) => linkedSource(snapshot, path, line, line + lines - 1),
  render,
})

export const viewSymbol = defineTool({
  name: "view_symbol",
  kind: "reader",
  description: "The symbol that a bookmark means, and its namesakes.",
  profile: "analysis",
  unlisted: true,
  input: {
    id: text("An id or a name"),
    path: v.optional(text("Its file")),
    name: v.optional(text("Its qualified name")),
    signature: v.optional(text("Tells overloads apart")),
  },
  commands: [],
  read: findBookmarked,
  render,
})

export const queueRebuild = defineTool({
  name: "queue_rebuild",
  kind: "writer",
  description: "Start a full build and return at once. list_projects reports its progress or its failure.",
  profile: "all",
  unlisted: true,
  input: { project: text("The project") },
  commands: [],

  async write(owner, context, { project }) {
    const root = locateRoot(context, project)
    const neverLeaves = { ...context.caller, signal: new AbortController().signal, onProgress: undefined }
    owner.index(root, true, neverLeaves).catch(() => undefined) // it is logged, and kept as the project's failure
    return { data: { queued: root } }
  },

  render,
})
