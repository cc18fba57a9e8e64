import { UNKNOWN } from "../../ir/expr"
import { Flag } from "../../ir/facts"
import { Lowering } from "../../lower/lowering"
import { isBuilt } from "./platforms"

export class GoWalk extends Lowering {
  /** The space of the file's package. */
  space = ""
  /** The type of the previous constant, which one without a value repeats. */
  constantType = UNKNOWN
  readonly isTestFile = this.facts.path.endsWith("_test.go")
  readonly buildFlags = isBuilt(this.facts.path, this.facts.source) ? 0 : Flag.inactive
}
