import { CairnError } from "./errors"
import { readRecord, writeRecord } from "./files"
import type { Home } from "./home"

/** Projects that are asked together. */
export interface Group {
  name: string
  roots: string[]
}

interface GroupsRecord {
  version: 1
  groups: Group[]
}

export const GROUP_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u
export const MAX_MEMBERS = 200

export function readGroups(home: Home): Group[] {
  return readRecord<GroupsRecord>(home.groups, 1)?.groups ?? []
}

export function storeGroup(home: Home, group: Group): void {
  const others = readGroups(home).filter(({ name }) => name !== group.name)
  writeRecord<GroupsRecord>(home.groups, { version: 1, groups: [...others, group] })
}

export function removeGroup(home: Home, name: string): void {
  const groups = readGroups(home)
  const others = groups.filter((group) => group.name !== name)
  if (others.length === groups.length)
    throw new CairnError("not_found", `there is no group ${name}; see \`cairn group list\``)
  writeRecord<GroupsRecord>(home.groups, { version: 1, groups: others })
}
