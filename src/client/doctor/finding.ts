export interface Finding {
  /** What was looked at. */
  subject: string
  /** A `note` is worth knowing, but nothing is wrong. */
  verdict: "ok" | "note" | "problem"
  detail: string
  fix?: string
}

export const ok = (subject: string, detail: string): Finding => ({ subject, verdict: "ok", detail })
export const note = (subject: string, detail: string, fix: string): Finding => ({
  subject,
  verdict: "note",
  detail,
  fix,
})
export const problem = (subject: string, detail: string, fix: string): Finding => ({
  subject,
  verdict: "problem",
  detail,
  fix,
})
