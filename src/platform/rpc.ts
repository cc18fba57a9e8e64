import { type ErrorBody, errorBody, fromErrorBody } from "./errors"

// biome-ignore lint/suspicious/noExplicitAny: a service's methods take arguments of their own types
type Service = Record<string, (request: any) => unknown>

interface Call {
  id: number
  method: string
  request: unknown
}

export interface Reply {
  id: number
  result?: unknown
  error?: ErrorBody
}

/** Calls the methods of a service that lives in another thread or process. */
export class RpcClient<S extends Service> {
  private nextId = 1
  private readonly waiting = new Map<number, PromiseWithResolvers<unknown>>()

  constructor(private readonly send: (call: Call) => void) {}

  get pending(): number {
    return this.waiting.size
  }

  call<M extends keyof S & string>(method: M, request: Parameters<S[M]>[0]): Promise<Awaited<ReturnType<S[M]>>> {
    const id = this.nextId++
    const waiter = Promise.withResolvers<unknown>()
    this.send({ id, method, request })
    this.waiting.set(id, waiter)
    return waiter.promise as Promise<Awaited<ReturnType<S[M]>>>
  }

  receive({ id, result, error }: Reply): void {
    const waiter = this.waiting.get(id)
    this.waiting.delete(id)
    if (error) waiter?.reject(fromErrorBody(error))
    else waiter?.resolve(result)
  }

  failAll(error: Error): void {
    for (const waiter of this.waiting.values()) waiter.reject(error)
    this.waiting.clear()
  }
}

/** The other end: answers calls one at a time, in the order of their arrival. */
export function rpcHandler(service: Service, reply: (reply: Reply) => void): (call: Call) => void {
  let last = Promise.resolve()
  return ({ id, method, request }) => {
    last = last.then(async () => {
      try {
        const serve = service[method]
        if (!serve) throw new Error(`the service has no method ${method}`)
        reply({ id, result: await serve(request) })
      } catch (error) {
        reply({ id, error: errorBody(error) })
      }
    })
  }
}

export type { Service }
