import type { Host } from "../tools/host"

/** Names the page's half of a session: the meta tag that delivers it, its place in storage, and its request header. */
export const SESSION_KEY = "x-cairn-session"

/** What the page calls itself, so that its own polling stays out of the activity that it shows. */
export const DASHBOARD_CLIENT = "dashboard"

export type Call = Parameters<NonNullable<Host["record"]>>[0]

export interface Client {
  name: string
  hostName: string | undefined
  folder: string | undefined
  /** The last one that answered it. */
  project: string | undefined
  calls: number
  lastCall: Pick<Call, "tool" | "subject" | "error">
  lastSeenAt: number
}

export interface ActivityReport {
  inFlight: number
  /** `alive` is known only of a stdio relay, which lives as long as its host's session. */
  clients: (Client & { alive?: boolean })[]
  calls: (Omit<Call, "folder"> & { at: number })[]
}
