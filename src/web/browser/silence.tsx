import { useRef } from "preact/hooks"
import { Problem } from "./failure"
import { useQuery } from "./query"

const EVERY_MS = 1000
const PATIENCE_MS = 3000

/** A frozen daemon still accepts connections, so only a request with a deadline tells it from a healthy one. */
export function Silence() {
  const heardAt = useRef(new Date())
  const ping = async (): Promise<void> => {
    await fetch("/health", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) })
    heardAt.current = new Date()
  }
  const { error } = useQuery(ping, [], { everyMs: EVERY_MS })
  if (!error) return null
  const since = heardAt.current.toLocaleTimeString()
  return (
    <div class="silence">
      <Problem
        text={`Not answering since ${since}, so this page may be out of date. \`cairn doctor\` says what is wrong with the daemon.`}
      />
    </div>
  )
}
