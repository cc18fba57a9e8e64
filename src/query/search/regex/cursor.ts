/** A place in a pattern that is being read. Its regexes must be sticky. */
export class Cursor {
  at = 0
  /** Set once a class within a class was read to the end of the pattern, which need not be tried again. */
  hasUnclosedClass = false

  constructor(readonly text: string) {}

  get isAtEnd(): boolean {
    return this.at >= this.text.length
  }

  /** Moves past `token` if it comes next. */
  take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at
    const match = token.exec(this.text)
    this.at += match?.[0].length ?? 0
    return match
  }

  sees(token: RegExp): boolean {
    token.lastIndex = this.at
    return token.test(this.text)
  }

  takeCharacter(): string {
    return this.take(/./suy)?.[0] ?? ""
  }
}
