/** Gives back to the system what the engine keeps after work: garbage, and compiled code. For a process that will now rest. */
export function releaseMemory(): void {
  Bun.gc(true)
  Bun.shrink()
}
