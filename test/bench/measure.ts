import { readFileSync } from "node:fs"

export function percentile(values, share) {
  return values.toSorted((one, other) => one - other)[Math.min(values.length - 1, Math.floor(values.length * share))]
}

export const median = (values) => percentile(values, 0.5)

export async function timed(work) {
  const started = performance.now()
  await work()
  return performance.now() - started
}

/** The median time of `work` over all inputs, each tried in every round. */
export async function medianTime(inputs, rounds, work) {
  const times = []
  for (let round = 0; round < rounds; round++) for (const input of inputs) times.push(await timed(() => work(input)))
  return median(times)
}

/** A field of /proc/PID/FILE, in MB; 0 once the process is gone. */
export function memoryOf(pid, field, file = "smaps_rollup") {
  try {
    return (
      (Number(readFileSync(`/proc/${pid}/${file}`, "utf8").match(new RegExp(`^${field}:\\s+(\\d+)`, "m"))[1]) * 1024) /
      1e6
    )
  } catch {
    return 0
  }
}

/** User and system time so far, in milliseconds. */
export function cpuOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")
  return (Number(fields[11]) + Number(fields[12])) * 10
}

export function report(label, figures) {
  const shown = Object.entries(figures).flatMap(([name, value]) =>
    value === undefined ? [] : `${name} ${typeof value === "number" ? Number(value.toPrecision(3)) : value}`,
  )
  console.log(`  ${label.padEnd(30)} ${shown.join(", ")}`)
}
