import type { BuildCost } from "../indexer/full-build"
import type { Progress } from "../indexer/pipeline"
import type { Home } from "../platform/home"
import type { Settings } from "../platform/settings"
import type { Project } from "../store/registry"

export const PROFILES = ["scout", "analysis", "all"] as const
export type Profile = (typeof PROFILES)[number]

export interface Principal {
  /** The id of a limited token. */
  id?: string
  /** The root of the only project that it may see. */
  project?: string
  readOnly: boolean
}

export const OWNER: Principal = { readOnly: false }

/** All that is known of who asks. It comes from the request, never from the daemon's surroundings. */
export interface Caller {
  /** The same for all calls of one client, as far as can be told. The daemon shares its time by it. */
  id: string
  principal: Principal
  profile: Profile
  /** The folder that it works in, whose project is its default. */
  folder?: string
  /** What it calls itself, such as "stdio 4711". */
  client?: string
  /** The program that it serves, such as "claude-code". */
  hostName?: string
  signal: AbortSignal
  onProgress?(progress: Progress): void
}

export interface Freshness {
  /** Paths that changed and are not yet taken in; "." if it is not known which. */
  stale?: string[]
  /** On a large tree without inotify: how long ago it was last compared with the index. */
  checkedMsAgo?: number
  /** Why the build that it waited for did not start from the team's store. */
  notPulled?: string
}

export interface LiveState {
  mode: "inotify" | "sweep"
  /** Why it sweeps. */
  reason?: string
  building?: Progress
  /** A question or an update met damage in the index. */
  damaged?: boolean
  /** Why the last build or update failed. */
  failure?: string
  notPulled?: string
  /** What the last update that changed anything had to do. */
  lastUpdate?: { changed: number; resolved: number }
}

/** The capability to write. Only the holder of the daemon's lock has one to hand out. */
export interface Owner {
  /** Registers the project, and returns when its whole index is published and current. */
  index(
    root: string,
    full: boolean,
    caller: Caller,
  ): Promise<{ project: Project; cost?: BuildCost; notPulled?: string }>
  /** Waits, within limits, for a first build or for pending edits. It builds the index if there is none. */
  prepare(root: string, needsGraph: boolean, caller: Caller): Promise<Freshness & { project: Project }>
  remove(project: Project): Promise<void>
  /** Runs a write to something other than an index, after all such writes that came before. */
  enqueue<T>(write: () => T | Promise<T>): Promise<T>
}

export interface ReadRequest {
  tool: string
  project: Project
  /** With these, the tool's lists from all are joined into a `MergedListing`. */
  others?: Project[]
  /** The tool's arguments, of which `snapshot` says where to read. */
  args: { snapshot?: string }
  /** Nothing keeps this index current, so the files that the answer quotes are compared with the disk. */
  unwatched: boolean
}

/** What a tool's `read` found in one snapshot. */
export interface Reading<Data = unknown> extends Freshness {
  data: Data
  project: Project
  snapshot: string
  commit?: string
  /** The snapshot is a first build's text, without symbols or edges. */
  textOnly?: boolean
}

/** Where tools run: in the daemon, or read-only inside a client. */
export interface Host {
  home: Home
  settings: Settings
  owner?: Owner
  /** Why there is no owner. */
  readOnly?: string
  /** An executable of this same build, for work that needs a process of its own. */
  image: string
  read(request: ReadRequest, caller: Caller): Promise<Reading>
  /** Runs costly work that needs no read thread, in the caller's turn. It may be stopped by its signal and repeated. */
  schedule<T>(caller: Caller, work: (signal: AbortSignal) => Promise<T>): Promise<T>
  /** Undefined for a project that is not being watched. */
  liveState(project: Project): LiveState | undefined
  /** Told of every call that was answered. */
  record?(call: {
    tool: string
    project?: string
    /** Its main argument. */
    subject?: string
    client?: string
    hostName?: string
    folder?: string
    elapsedMs: number
    error?: string
  }): void
}
