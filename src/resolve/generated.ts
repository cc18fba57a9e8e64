import type { Site } from "./rules"
import { type Instance, substitute, symbolIn, typeArgsOf, type Value } from "./values"

/** A member that `generateMember` has recorded, which is found as the declaration that it is made from. */
export function recordedMember(of: Instance, name: string, { resolver }: Site): Value | undefined {
  const { file, index } = of.type
  const [binding] = resolver.boundIn(file, index, name)
  const [origin, type] = binding?.value.k === "tuple" ? binding.value.items : []
  const standIn = origin && symbolIn(resolver.find(file, origin, "value"))
  return (
    standIn && {
      k: "symbols",
      symbols: [standIn],
      generated: substitute(resolver.evaluate(file, type), typeArgsOf(of)),
    }
  )
}
