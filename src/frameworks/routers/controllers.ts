import { declared } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { FrameworkFile } from "../file"

/** A controller that states no prefix has its base's. `actions` are the methods that have routes. */
export function inheritPrefixes({ decls, routers }: FrameworkFile, actions: Declared[], prefixed: Set<Declared>): void {
  for (const controller of new Set(actions.flatMap(({ parent }) => decls[parent] ?? []))) {
    const [base] = controller.bases ?? []
    if (base && !prefixed.has(controller))
      routers.tie("under", routers.named(declared(controller.index)), routers.named(base))
  }
}
