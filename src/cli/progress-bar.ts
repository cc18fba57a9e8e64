import { clearAsideLine, writeAside } from "./output"

const CELLS = 24

/** One line on stderr, redrawn in place. */
export class ProgressBar implements Disposable {
  private drawn = false

  draw(fraction: number, message: string): void {
    const share = Math.min(1, Math.max(0, fraction))
    const bar = "█".repeat(Math.round(share * CELLS)).padEnd(CELLS, "░")
    const line = `${bar} ${String(Math.floor(share * 100)).padStart(3)}% ${message}`
    clearAsideLine()
    // A line that wraps cannot be redrawn.
    writeAside(line.slice(0, (process.stderr.columns || 80) - 1))
    this.drawn = true
  }

  [Symbol.dispose](): void {
    if (this.drawn) clearAsideLine()
  }
}
