const NO_CHILDREN: SyntaxNode[] = []

/** A node of a syntax tree, copied out of the parser's memory so that reading it costs no call into WebAssembly. */
export class SyntaxNode {
  /** The named children, without comments. */
  children: SyntaxNode[] = NO_CHILDREN
  /** The anonymous children: keywords and operators. */
  tokens: SyntaxNode[] = NO_CHILDREN
  /** The comments that stand directly before it. */
  comments: SyntaxNode[] = NO_CHILDREN

  constructor(
    readonly type: string,
    /** The field of its parent that it fills, or "". */
    readonly role: string,
    readonly parent: SyntaxNode | undefined,
    private readonly source: string,
    readonly start: number,
    readonly end: number,
    readonly line: number,
    readonly endLine: number,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end)
  }

  field(role: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.role === role) return child
    for (const token of this.tokens) if (token.role === role) return token
    return undefined
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role)
  }

  /** The first named child of this type. */
  child(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child
    return undefined
  }

  /** The named children of these types. */
  childrenOf(...types: string[]): SyntaxNode[] {
    return this.children.filter((child) => types.includes(child.type))
  }

  token(type: string): SyntaxNode | undefined {
    return this.tokens.find((token) => token.type === type)
  }

  /** A part of its text as a node of its own, for a name inside a string or a comment. */
  slice(offset: number, length: number): SyntaxNode {
    const start = this.start + offset
    const line = this.line + this.source.slice(this.start, start).split("\n").length - 1
    return new SyntaxNode("slice", "", this, this.source, start, start + length, line, line)
  }

  hasToken(type: string): boolean {
    for (const token of this.tokens) if (token.type === type) return true
    return false
  }
}
