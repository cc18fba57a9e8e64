import { linesOf } from "../../src/client/lines"

/** A bare MCP client over the standard streams of `cairn stdio`. */
export class StdioClient {
  child
  /** Every message that answered no request. */
  others = []
  #waiting = new Map()
  #nextId = 1

  constructor(sandbox, { flags = [], ...options } = {}) {
    this.child = sandbox.spawn(["stdio", ...flags], { ...options, stdin: "pipe" })
    this.#listen()
  }

  async #listen() {
    for await (const line of linesOf(this.child.stdout)) {
      const message = JSON.parse(line)
      const waiter = this.#waiting.get(message.id)
      this.#waiting.delete(message.id)
      if (waiter) waiter.resolve(message)
      else this.others.push(message)
    }
    const failure = new Error(`the client ended: ${await this.child.stderr.text()}`)
    for (const waiter of this.#waiting.values()) waiter.reject(failure)
  }

  writeLine(line) {
    this.child.stdin.write(`${line}\n`)
    this.child.stdin.flush()
  }

  /** The whole response. */
  request(method, params = {}, id = this.#nextId++) {
    const waiter = Promise.withResolvers()
    this.#waiting.set(id, waiter)
    this.writeLine(JSON.stringify({ jsonrpc: "2.0", id, method, params }))
    return waiter.promise
  }

  async text(name, args = {}) {
    const { result, error } = await this.request("tools/call", { name, arguments: args })
    if (error) throw new Error(error.message)
    return result.content[0].text
  }

  async call(name, args = {}) {
    return JSON.parse(await this.text(name, { ...args, format: "json" }))
  }

  async [Symbol.asyncDispose]() {
    this.child.stdin.end()
    await this.child.exited
  }
}
