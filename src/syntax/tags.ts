// Runs a grammar's `tags.scm`, whose patterns capture a `@name` and, as its role, `@definition.class` or the like.

import { type Language as Grammar, Query, type Tree } from "web-tree-sitter"
import { messageOf } from "../platform/errors"

export interface Tag {
  /** Such as `definition.function` or `reference.call`. */
  role: string
  /** The type and offsets of the node that has the role. */
  type: string
  start: number
  end: number
  nameStart: number
  nameEnd: number
}

export interface Tags {
  /** The roles that the query can give, whether or not this file has them. */
  roles: string[]
  found: Tag[]
}

const queries = new Map<string, Promise<Query>>()

export function loadTagsQuery(grammar: Grammar, path: string): Promise<Query> {
  return queries.getOrInsertComputed(path, async () => {
    const source = await Bun.file(path).text()
    try {
      return new Query(grammar, source)
    } catch (error) {
      throw new Error(`its tags query does not fit it: ${messageOf(error)}`)
    }
  })
}

export function tagsOf(tree: Tree, query: Query): Tags {
  const matches = query.matches(tree.rootNode).flatMap(({ captures }) => {
    const name = captures.find((capture) => capture.name === "name")?.node
    const tagged = captures.find((capture) => /^(definition|reference)\./.test(capture.name))
    return name && tagged ? { role: tagged.name, node: tagged.node, name } : []
  })
  const named = new Map<number, number>()
  const found = matches
    .sort((one, other) => one.name.startIndex - other.name.startIndex)
    .map(({ role, node, name }): Tag => {
      // Some queries capture the module or the file around a definition. A node stands only for its first name.
      const isAround = named.getOrInsert(node.id, name.id) !== name.id || (!node.parent && role !== "definition.module")
      const { type, startIndex: start, endIndex: end } = (isAround && node.childWithDescendant(name)) || node
      return { role, type, start, end, nameStart: name.startIndex, nameEnd: name.endIndex }
    })
  return { roles: query.captureNames, found }
}
