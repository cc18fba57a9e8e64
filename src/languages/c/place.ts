import type { WordClass } from "./words"

export interface Scope {
  kind: "file" | "class" | "code" | "list" | "enum"
  /** A class's name. */
  name?: string
  /** How many parentheses are open in it. */
  parens: number
}

/** Where a pass over the tokens stands: in what kind of braces, and how far into a statement or declaration. */
export class Place {
  scope: Scope = { kind: "file", parens: 0 }
  /** Where the current statement or declaration starts. */
  start = 0
  /** It has had a parameter list. */
  hasParameters = false
  /** It has had the `=` before an initial value. */
  initialized = false
  private readonly outer: Scope[] = []

  constructor(
    private readonly texts: string[],
    private readonly words: Map<string, WordClass>,
  ) {}

  get isDeclaring(): boolean {
    return this.scope.kind === "file" || this.scope.kind === "class"
  }

  /** Starts the next statement at `at`, which it returns. */
  restart(at: number): number {
    this.start = at
    this.hasParameters = false
    this.initialized = false
    return at
  }

  /** Takes in the punctuation at `at`. */
  pass(at: number): void {
    const { texts, scope } = this
    switch (texts[at]) {
      case "(":
        if (scope.parens++ === 0 && !this.initialized) this.hasParameters = true
        break
      case ")":
        scope.parens = Math.max(0, scope.parens - 1)
        break
      case "=":
        this.initialized ||= scope.parens === 0 && !this.hasParameters && !this.namesOperator(at)
        break
      case "{":
        this.outer.push(scope)
        this.scope = this.scopeOpenedAt(at)
        this.restart(at + 1)
        break
      case "}":
        this.scope = this.outer.pop() ?? scope
        // A declaration goes on after the body of its type.
        this.restart(scope.kind === "code" || scope.kind === "file" ? at + 1 : at)
        break
      case ";":
        if (scope.parens === 0) this.restart(at + 1)
        break
      case ":":
        if (this.endsLabel(at)) this.restart(at + 1)
    }
  }

  private namesOperator(at: number): boolean {
    return this.words.has("operator") && this.texts.slice(Math.max(0, at - 3), at).includes("operator")
  }

  private endsLabel(colon: number): boolean {
    const first = this.texts[this.start] ?? ""
    if (first === "public" || first === "private" || first === "protected") return true
    return this.scope.kind === "code" ? first === "case" || colon === this.start + 1 : QT_SECTIONS.has(first)
  }

  private scopeOpenedAt(brace: number): Scope {
    const { texts, scope } = this
    const before = texts[brace - 1]
    const opened = (kind: Scope["kind"], name?: string): Scope => ({ kind, name, parens: 0 })
    if (before === "=" || (scope.kind === "list" && before !== ")" && before !== "(")) return opened("list")
    if (this.hasParameters || this.initialized || scope.parens > 0) return opened("code")
    const head = texts.slice(this.start, brace)
    if (head.includes("enum")) return opened("enum")
    const tag = head.findLastIndex((text) => this.words.get(text) === "tag")
    const end = head.findIndex((text, at) => at > tag && (text === ":" || text === "final" || text === "<"))
    if (tag >= 0) return opened("class", head.at(end < 0 ? -1 : end - 1))
    return opened(scope.kind === "file" && (head.includes("namespace") || head.includes("extern")) ? "file" : "code")
  }
}

export const QT_SECTIONS = new Set(["signals", "slots", "Q_SIGNALS", "Q_SLOTS"])
