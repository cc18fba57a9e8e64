import { CairnError } from "./errors"
import { ENTRY } from "./image"
import { RpcClient, rpcHandler, type Service } from "./rpc"

export type ThreadRole = "index-thread" | "read-thread"

const LISTENING = "listening"

/** A thread of this program that runs a service. Ending it fails the calls that it had not answered. */
export class Thread<S extends Service> {
  private readonly worker: Worker
  /** Calls made before the thread listens, which it would never see. */
  private early: unknown[] | undefined = []
  readonly rpc = new RpcClient<S>((call) => this.early?.push(call) ?? this.worker.postMessage(call))
  ended = false
  private readonly started = Promise.withResolvers<void>()
  /** Settles once it has the calls that were made so far, or has ended. */
  readonly listening = this.started.promise

  constructor(role: ThreadRole) {
    this.worker = new Worker(ENTRY, { argv: [role] })
    this.worker.onmessage = ({ data }) => {
      if (data !== LISTENING) return this.rpc.receive(data)
      for (const call of this.early ?? []) this.worker.postMessage(call)
      this.early = undefined
      this.started.resolve()
    }
    this.worker.onerror = (event) => this.end(new CairnError("internal", `the ${role} crashed: ${event.message}`))
  }

  end(reason: Error = new CairnError("cancelled", "the work was stopped")): void {
    this.ended = true
    this.started.resolve()
    this.worker.terminate()
    this.rpc.failAll(reason)
  }
}

export function serveThread(service: Service): void {
  const handle = rpcHandler(service, (reply) => postMessage(reply))
  addEventListener("message", (event) => handle((event as MessageEvent).data))
  postMessage(LISTENING)
}
