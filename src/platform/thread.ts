import { CairnError } from "./errors"
import { ENTRY } from "./image"
import { RpcClient, rpcHandler, type Service } from "./rpc"

export type ThreadRole = "index-thread" | "read-thread"

/** A thread of this program that runs a service. Ending it fails the calls that it had not answered. */
export class Thread<S extends Service> {
  private readonly worker: Worker
  readonly rpc = new RpcClient<S>((call) => this.worker.postMessage(call))
  ended = false

  constructor(role: ThreadRole) {
    this.worker = new Worker(ENTRY, { argv: [role] })
    this.worker.onmessage = (event) => this.rpc.receive(event.data)
    this.worker.onerror = (event) => this.end(new CairnError("internal", `the ${role} crashed: ${event.message}`))
  }

  end(reason: Error = new CairnError("cancelled", "the work was stopped")): void {
    this.ended = true
    this.worker.terminate()
    this.rpc.failAll(reason)
  }
}

export function serveThread(service: Service): void {
  const handle = rpcHandler(service, (reply) => postMessage(reply))
  addEventListener("message", (event) => handle((event as MessageEvent).data))
}
