// The methods that Lombok's annotations generate. Each stands for its field, so `pen.getKeeper()` is a use of `keeper`.
import { type Expr, functionOf, NOTHING, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, has } from "../../ir/facts"
import { generateMember } from "../../lower/classes"
import type { Lowering } from "../../lower/lowering"
import { recordedMember } from "../../resolve/generated"
import type { Site } from "../../resolve/rules"
import type { Instance, Value } from "../../resolve/values"
import type { SyntaxNode } from "../../syntax/node"

/** The binding of a class that has a builder. */
const BUILDER = "#builder"

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1)

function usesLombok({ facts }: Lowering): boolean {
  return facts.imports.some(({ target }) => target.k === "module" && /^lombok\b/.test(target.name))
}

/** The text of the nearest annotation of one of these names: on the declaration, or else on its class. */
function annotationAround(node: SyntaxNode, ...names: string[]): string | undefined {
  const annotations = [node, node.parent?.parent].flatMap((each) => each?.child("modifiers")?.children ?? [])
  const found = annotations.find((each) => names.includes(each.field("name")?.text ?? ""))?.text
  return found?.includes("NONE") ? undefined : found
}

export function generateAccessors(cx: Lowering, node: SyntaxNode, field: Declared): void {
  if (!usesLombok(cx)) return
  const { name, type = UNKNOWN } = field
  const owner = self(field.parent)
  const style = annotationAround(node, "Accessors") ?? ""
  const isFluent = /fluent\s*=\s*true/.test(style)
  const isFlag = node.field("type")?.text === "boolean"
  const stem = capitalized(isFlag ? name.replace(/^is(?=[A-Z])/, "") : name)
  const generate = (method: string, params: Expr[], result: Expr): void =>
    generateMember(cx, field, method, functionOf(params, result))

  const getter = isFluent ? name : `${isFlag ? "is" : "get"}${stem}`
  if (annotationAround(node, "Getter", "Data", "Value")) generate(getter, [], type)
  if (annotationAround(node, "Setter", "Data") && !node.child("modifiers")?.hasToken("final")) {
    generate(isFluent ? name : `set${stem}`, [type], isFluent || /chain\s*=\s*true/.test(style) ? owner : NOTHING)
  }
  if (annotationAround(node, "With")) generate(`with${stem}`, [type], owner)
}

export function generateBuilder(cx: Lowering, node: SyntaxNode, type: Declared): void {
  const names = node.child("modifiers")?.children.map((annotation) => annotation.field("name")?.text)
  if (!names?.some((name) => name === "Builder" || name === "SuperBuilder") || !usesLombok(cx)) return
  cx.facts.bindings.push({ name: BUILDER, value: UNKNOWN, scope: type.index, visible: "outside" })
}

export function generatedMember(of: Instance, name: string, site: Site): Value | undefined {
  if (site.role !== "call") return undefined
  const startsBuilder = name === "builder" || name === "toBuilder"
  const hasBuilder = startsBuilder && site.resolver.boundIn(of.type.file, of.type.index, BUILDER).length > 0
  return hasBuilder ? returning(builderOf(of, site)) : recordedMember(of, name, site)
}

const returning = (result: Value): Value => ({ k: "function", items: [], result: () => result })

function builderOf(built: Instance, { resolver }: Site): Value {
  const field = (name: string): Value | undefined => {
    if (name === "build") return returning(built)
    const found = resolver.member(built, name, "value")
    const isField = found?.k === "symbols" && !has(found.symbols[0].decl, Flag.static)
    // A method that is named after no field, as `@Singular` makes, still returns the builder.
    return isField ? { ...found, generated: returning(builder) } : returning(builder)
  }
  const builder: Value = { k: "record", field, isView: true }
  return builder
}
