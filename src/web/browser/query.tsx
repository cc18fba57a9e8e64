import type { ComponentChildren } from "preact"
import { useEffect, useState } from "preact/hooks"
import { Failure } from "./failure"

export interface Query<Data> {
  /** The last answer stays while the next one loads. */
  data?: Data
  error?: Error
  loading: boolean
  reload(): void
}

interface Timing {
  /** Waits first, so that typing does not ask for every letter. */
  afterMs?: number
  /** Asks again, while the tab is visible. */
  everyMs?: number
}

export function useQuery<Data>(
  load: (signal: AbortSignal) => Promise<Data>,
  inputs: unknown[],
  { afterMs = 0, everyMs }: Timing = {},
): Query<Data> {
  const [round, setRound] = useState(0)
  const asked = JSON.stringify([round, inputs])
  const [state, setState] = useState<{ data?: Data; error?: Error; answered?: string }>({})
  useEffect(() => {
    const controller = new AbortController()
    const { signal } = controller
    let timer = setTimeout(ask, afterMs)
    async function ask(): Promise<void> {
      const outcome = await load(signal).then(
        (data) => ({ data }),
        (error: Error) => ({ error }),
      )
      if (signal.aborted) return
      setState({ ...outcome, answered: asked })
      if (everyMs) timer = setTimeout(askIfVisible, everyMs)
    }
    function askIfVisible(): void {
      if (document.hidden) document.addEventListener("visibilitychange", ask, { once: true, signal })
      else void ask()
    }
    return () => {
      clearTimeout(timer)
      controller.abort()
    }
  }, [asked, everyMs])
  return { ...state, loading: state.answered !== asked, reload: () => setRound((count) => count + 1) }
}

interface LoadedProps<Data> {
  query: Query<Data>
  /** Where to go on from something that is not found. */
  waysOn?: ComponentChildren
  children(data: Data): ComponentChildren
}

/** A query's loading and error states, or else its data. */
export function Loaded<Data>({ query, waysOn, children }: LoadedProps<Data>) {
  if (query.error) return <Failure error={query.error} retry={query.reload} waysOn={waysOn} />
  if (query.data !== undefined) return <>{children(query.data)}</>
  return (
    <p class="notice loading" role="status">
      Loading…
    </p>
  )
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="notice">{children}</p>
}
