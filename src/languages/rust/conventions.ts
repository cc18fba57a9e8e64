import type { Conventions } from "../conventions"
import { findDependency } from "./dependencies"

export const conventions: Conventions = { folderModule: /(^|\/)(mod|lib)\.rs$/, findDependency }
