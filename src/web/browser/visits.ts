// A visit is one entry of the browser's history. The browser cannot bring Back to the same place, since the page is
// still empty when it tries. So each visit keeps its scroll, its focus and how far its lists were opened.
import { useState } from "preact/hooks"

interface Visit {
  id: string
  kept: Map<string, unknown>
  /** Set once it has been left. `focus` counts the page's controls. */
  place?: { scroll: number; focus: number }
}

const CONTROLS = "main :is(a, button, input, summary)"
const STILL_LOADING = '.loading, [aria-busy="true"]'

const visits = new Map<string, Visit>()
let current: Visit | undefined

history.scrollRestoration = "manual"

export function currentVisit(): Visit {
  if (current) return current
  const id: string = history.state ?? crypto.randomUUID()
  history.replaceState(id, "")
  current = visits.get(id) ?? { id, kept: new Map() }
  visits.set(id, current)
  return current
}

/** For when the address has changed, and the old page still shows. */
export function leaveVisit(): void {
  const focus = controls().indexOf(document.activeElement as HTMLElement)
  currentVisit().place = { scroll: scrollY, focus }
  current = undefined
}

/** Waits for the page to load. Returns a function that gives up. */
export function restorePlace(): () => void {
  const { place } = currentVisit()
  const restore = (): void => {
    if (!place) return
    if (document.querySelector(STILL_LOADING)) {
      frame = requestAnimationFrame(restore)
      return
    }
    controls()[place.focus]?.focus()
    scrollTo(0, place.scroll)
  }
  let frame = requestAnimationFrame(restore)
  return () => cancelAnimationFrame(frame)
}

/** Like `useState`, but Back brings the value back. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const { kept } = currentVisit()
  const [value, setValue] = useState((kept.get(name) as Value | undefined) ?? initial)
  kept.set(name, value)
  return [value, setValue]
}

function controls(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(CONTROLS)]
}
