import { CONNECTION } from "./select"
import type { Snapshot } from "./snapshot"

/** Has each open index remember what `compute` made of the generation that was read last. */
export function perGeneration<T>(compute: (snapshot: Snapshot) => T): (snapshot: Snapshot) => T {
  const latest = new WeakMap<object, { generation: number; value: T }>()
  return (snapshot) => {
    const { generation } = snapshot
    const known = latest.get(snapshot[CONNECTION])
    if (known?.generation === generation) return known.value
    const value = compute(snapshot)
    latest.set(snapshot[CONNECTION], { generation, value })
    return value
  }
}
