/** Gives back to the system what the engine keeps after work: garbage, and compiled code. For a process that will now rest. */
export function releaseMemory(): void {
  Bun.gc(true)
  Bun.shrink()
}

/** For a thread that does so little that the engine's compilers would cost it more memory than they save it time. */
export function stayInterpreted(): void {
  Bun.unsafe.setJITPolicy(1e6)
}

export function allowCompiling(): void {
  Bun.unsafe.setJITPolicy(1)
}
