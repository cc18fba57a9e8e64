// A file's facts are stored in three parts, since each has its own readers: other files read its surface, its own
// resolution reads its body, and queries read its layout, which `layout.ts` encodes.
import { ExprReader, ExprWriter } from "./expr-codec"
import { type Binding, type Body, type Decl, type Surface, SYMBOL_KINDS } from "./facts"
import { type LiteralArgument, OCCURRENCE_ROLES, type Occurrence, OccurrenceFlag, type Position } from "./occurrence"
import { StreamReader, StreamWriter } from "./stream"
import { readText, readWiring, writeText, writeWiring } from "./wiring-codec"

const VISIBILITIES = ["inside", "outside", "both"] as const

/** Which of a declaration's optional parts follow. */
const Part = {
  type: 1,
  params: 2,
  space: 4,
  opens: 8,
  owner: 16,
  container: 32,
  bases: 64,
  required: 128,
  labels: 256,
  typeParams: 512,
  text: 1024,
} as const

export function encodeSurface({ language, decls, bindings, spaces, wiring }: Surface): Uint8Array {
  const stream = new StreamWriter()
  const exprs = new ExprWriter(stream)
  stream.string(language)
  stream.list(spaces, (space) => stream.string(space))
  stream.list(decls, (decl) => writeDecl(decl, stream, exprs))
  stream.list(bindings, ({ name, value, scope, visible }) => {
    stream.string(name)
    exprs.expr(value)
    stream.integer(scope)
    stream.count(VISIBILITIES.indexOf(visible))
  })
  stream.flag(wiring !== undefined)
  if (wiring) writeWiring(wiring, stream, exprs)
  return stream.finish()
}

export function decodeSurface(bytes: Uint8Array): Surface {
  const stream = new StreamReader(bytes)
  const exprs = new ExprReader(stream)
  const readBinding = (): Binding => ({
    name: stream.string(),
    value: exprs.expr(),
    scope: stream.integer(),
    visible: stream.oneOf(VISIBILITIES),
  })
  return {
    language: stream.string(),
    spaces: stream.list(() => stream.string()),
    decls: stream.list(() => readDecl(stream, exprs)),
    bindings: stream.list(readBinding),
    wiring: stream.flag() ? readWiring(stream, exprs) : undefined,
  }
}

function writeDecl(decl: Decl, stream: StreamWriter, exprs: ExprWriter): void {
  const { type, params, space, opens, owner, container, bases, required, labels, typeParams, text } = decl
  const present = [type, params, space, opens, owner, container, bases, required, labels, typeParams, text]
  stream.count(present.reduce<number>((bits, part, at) => (part === undefined ? bits : bits | (1 << at)), 0))
  stream.string(decl.name)
  stream.count(SYMBOL_KINDS.indexOf(decl.kind))
  stream.integer(decl.parent)
  stream.count(decl.flags)
  if (type) exprs.expr(type)
  if (params) stream.list(params, (param) => exprs.expr(param))
  if (space !== undefined) stream.string(space)
  if (opens !== undefined) stream.string(opens)
  if (owner) exprs.expr(owner)
  if (container !== undefined) stream.string(container)
  if (bases) stream.list(bases, (base) => exprs.expr(base))
  if (required !== undefined) stream.integer(required)
  if (labels) stream.list(labels, (label) => stream.string(label))
  if (typeParams) stream.list(typeParams, (name) => stream.string(name))
  if (text) writeText(text, stream, exprs)
}

function readDecl(stream: StreamReader, exprs: ExprReader): Decl {
  const { expr } = exprs
  const present = stream.count()
  return {
    name: stream.string(),
    kind: stream.oneOf(SYMBOL_KINDS),
    parent: stream.integer(),
    flags: stream.count(),
    type: present & Part.type ? expr() : undefined,
    params: present & Part.params ? stream.list(expr) : undefined,
    space: present & Part.space ? stream.string() : undefined,
    opens: present & Part.opens ? stream.string() : undefined,
    owner: present & Part.owner ? expr() : undefined,
    container: present & Part.container ? stream.string() : undefined,
    bases: present & Part.bases ? stream.list(expr) : undefined,
    required: present & Part.required ? stream.integer() : undefined,
    labels: present & Part.labels ? stream.list(() => stream.string()) : undefined,
    typeParams: present & Part.typeParams ? stream.list(() => stream.string()) : undefined,
    text: present & Part.text ? readText(stream, exprs) : undefined,
  }
}

export function encodeBody({ occurrences, imports, lines }: Body): Uint8Array {
  const stream = new StreamWriter()
  const exprs = new ExprWriter(stream)
  const writePosition = positionWriter(stream)
  let source = -1
  stream.list(occurrences, (occurrence) => {
    writePosition(occurrence)
    stream.string(occurrence.name)
    stream.count(OCCURRENCE_ROLES.indexOf(occurrence.role))
    stream.count(occurrence.flags)
    stream.integer(occurrence.source - source)
    source = occurrence.source
    exprs.expr(occurrence.target)
    if (takesArguments(occurrence.role, occurrence.flags))
      stream.list(occurrence.literals ?? [], (literal) => writeLiteral(literal, stream))
  })
  stream.list(imports, ({ line, source, target }) => {
    stream.count(line)
    stream.integer(source)
    exprs.expr(target)
  })
  stream.list(lines, (line) => stream.count(line))
  return stream.finish()
}

export function decodeBody(bytes: Uint8Array): Body {
  const stream = new StreamReader(bytes)
  const { expr } = new ExprReader(stream)
  const readPosition = positionReader(stream)
  let source = -1
  const readOccurrence = (): Occurrence => {
    const { line, column } = readPosition()
    const name = stream.string()
    const role = stream.oneOf(OCCURRENCE_ROLES)
    const flags = stream.count()
    source += stream.integer()
    const target = expr()
    const literals = takesArguments(role, flags) ? stream.list(() => readLiteral(stream)) : undefined
    return { line, column, name, role, flags, source, target, literals: literals?.length ? literals : undefined }
  }
  return {
    occurrences: stream.list(readOccurrence),
    imports: stream.list(() => ({ line: stream.count(), source: stream.integer(), target: expr() })),
    lines: stream.list(() => stream.count()),
  }
}

const takesArguments = (role: string, flags: number): boolean =>
  role === "call" || (flags & OccurrenceFlag.annotation) !== 0

function writeLiteral({ key, values }: LiteralArgument, stream: StreamWriter): void {
  stream.count(typeof key === "number" ? key + 1 : 0)
  if (typeof key === "string") stream.string(key)
  stream.list(values, (value) => stream.string(value))
}

function readLiteral(stream: StreamReader): LiteralArgument {
  const position = stream.count() - 1
  return { key: position < 0 ? stream.string() : position, values: stream.list(() => stream.string()) }
}

/** Lines are written as differences, which are small and compress well. */
function positionWriter(stream: StreamWriter): (position: Position) => void {
  let previous = 0
  return ({ line, column }) => {
    stream.integer(line - previous)
    stream.count(column)
    previous = line
  }
}

function positionReader(stream: StreamReader): () => Position {
  let line = 0
  return () => {
    line += stream.integer()
    return { line, column: stream.count() }
  }
}
