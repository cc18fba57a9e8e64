import { isRunning } from "../platform/is-running"
import { type ActivityReport, type Call, type Client, DASHBOARD_CLIENT } from "../web/wire"

const RECENT_CALLS = 50
const MAX_CLIENTS = 200
const CLIENT_FORGOTTEN_MS = 30 * 60_000

/** Who uses the daemon, kept in memory only. */
export class Activity {
  /** Requests that are being answered. */
  inFlight = 0
  private readonly inFlightByClient = new Map<string, number>()
  private lastUsedAt = Date.now()
  private readonly calls: ActivityReport["calls"] = []
  private readonly clients = new Map<string, Client>()
  private readonly onDrained: (() => void)[] = []

  get idleMs(): number {
    return this.inFlight > 0 ? 0 : Date.now() - this.lastUsedAt
  }

  inFlightFor(client: string): number {
    return this.inFlightByClient.get(client) ?? 0
  }

  /** Counts a request until the function that it returns is called. */
  begin(client: string): () => void {
    this.inFlight++
    this.inFlightByClient.set(client, this.inFlightFor(client) + 1)
    return () => {
      const left = this.inFlightFor(client) - 1
      if (left > 0) this.inFlightByClient.set(client, left)
      else this.inFlightByClient.delete(client)
      this.lastUsedAt = Date.now()
      if (--this.inFlight === 0) for (const resolve of this.onDrained.splice(0)) resolve()
    }
  }

  async drained(): Promise<void> {
    if (this.inFlight > 0) await new Promise<void>((resolve) => this.onDrained.push(resolve))
  }

  record({ folder, ...call }: Call): void {
    if (call.client === DASHBOARD_CLIENT) return // its polling would crowd out the agents
    const at = Date.now()
    if (this.calls.unshift({ at, ...call }) > RECENT_CALLS) this.calls.pop()
    const { client: name = "http", hostName, tool, subject, error } = call
    const key = `${name} ${hostName}`
    const known = this.clients.get(key)
    this.clients.delete(key)
    this.clients.set(key, {
      name,
      hostName,
      folder,
      project: call.project ?? known?.project,
      calls: (known?.calls ?? 0) + 1,
      lastCall: { tool, subject, error },
      lastSeenAt: at,
    })
    const [longestUnseen] = this.clients.keys()
    if (longestUnseen !== undefined && this.clients.size > MAX_CLIENTS) this.clients.delete(longestUnseen)
  }

  report(): ActivityReport {
    const clients = [...this.clients.values()]
      .map((client) => ({ ...client, alive: isAlive(client) }))
      .filter(({ alive, lastSeenAt }) => alive || Date.now() - lastSeenAt < CLIENT_FORGOTTEN_MS)
    return { inFlight: this.inFlight, clients: clients.reverse(), calls: this.calls }
  }
}

function isAlive({ name }: Client): boolean | undefined {
  const pid = name.match(/^stdio ([1-9]\d*)$/)?.[1]
  return pid === undefined ? undefined : isRunning(Number(pid))
}
