import { expect, test } from "bun:test"
import { BuildQueue } from "../../src/daemon/build-queue"
import { Scheduler } from "../../src/daemon/scheduler"
import { until } from "../support/sandbox"

const NEVER = new AbortController().signal

/** A scheduler, and queries that run until they are stopped or finished. */
function bench(patienceMs = 60_000) {
  const scheduler = new Scheduler({ patienceMs: () => patienceMs, hasSpare: () => true })
  const running = new Set()
  const leave = new AbortController()
  const slow = (id) => {
    const query = { id, starts: 0 }
    const work = (signal) =>
      new Promise((resolve, reject) => {
        query.starts++
        query.finish = resolve
        running.add(query)
        signal.addEventListener("abort", () => reject(signal.reason))
      }).finally(() => running.delete(query))
    query.outcome = scheduler.run({ id, signal: leave.signal }, work).catch((error) => error)
    return query
  }
  const quick = (id) => scheduler.run({ id, signal: NEVER }, async () => "answered")
  return { running, slow, quick, [Symbol.dispose]: () => leave.abort() }
}

test.each([
  ["one other client", () => "greedy"],
  ["twelve other clients", (at) => `greedy ${at % 12}`],
  ["what looks like the same client", () => "modest"],
])("a quick query is answered while 24 endless ones of %s are in hand", async (_, idOf) => {
  using queries = bench()
  const slow = Array.from({ length: 24 }, (_, at) => queries.slow(idOf(at)))
  await until(() => queries.running.size === 8)
  expect(await queries.quick("modest")).toBe("answered")
  expect(queries.running.size).toBeLessThanOrEqual(8)
  expect(slow.slice(0, 3).map(({ starts }) => starts)).toEqual([1, 1, 1])
})

test("a query that gave way starts over, and its caller sees only the result", async () => {
  using queries = bench()
  const slow = Array.from({ length: 8 }, () => queries.slow("greedy"))
  await until(() => queries.running.size === 8)
  await queries.quick("modest")
  const stopped = slow.find((query) => !queries.running.has(query))
  for (const query of queries.running) query.finish()
  await until(() => stopped.starts === 2)
  stopped.finish("done")
  expect(await stopped.outcome).toBe("done")
})

test("a query that waits too long is refused as busy", async () => {
  using queries = bench(50)
  const slow = Array.from({ length: 9 }, () => queries.slow("greedy"))
  expect(await slow[8].outcome).toMatchObject({ code: "busy" })
})

test("builds run one after another, with clients taking turns", async () => {
  const queue = new BuildQueue()
  const order = []
  const build = (client) =>
    queue.run({ client, silentMs: () => 0 }, NEVER, async () => {
      order.push(`${client} starts`)
      await Bun.sleep(1)
      order.push("ends")
    })
  await Promise.all(["a", "a", "a", "a", "b"].map(build))
  expect(order.filter((_, at) => at % 2 === 1)).toEqual(Array(5).fill("ends"))
  expect(order.indexOf("b starts")).toBeLessThan(6)
})
