// Before the stateless revision, a host cancels a call over HTTP with a request of its own, which names the call's id.

import type { Caller } from "../tools/host"
import { Header } from "./wire"

export interface Cancellable {
  run<T>(id: unknown, work: (cancelled: AbortSignal) => Promise<T>): Promise<T>
  cancel(id: unknown): void
}

const inHand = new Map<AbortController, string>()

/** The calls of one session. Ids mean nothing outside it. */
export function callsOf(caller: Caller, { headers }: Request): Cancellable {
  const keyOf = (id: unknown): string => JSON.stringify([caller.id, headers.get(Header.session), id])
  return {
    run(id, work) {
      const call = new AbortController()
      inHand.set(call, keyOf(id))
      return work(call.signal).finally(() => inHand.delete(call))
    },
    cancel(id) {
      for (const [call, key] of inHand) if (key === keyOf(id)) call.abort()
    },
  }
}
