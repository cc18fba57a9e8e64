// The one file that is taken although git ignores it. A build writes `compile_commands.json`, so few projects commit
// it, and nothing else says which of two headers a source includes.
import { baseName } from "../platform/paths"

/** Those that CMake's and Meson's users and editors make, at the root or in a folder of it. */
const BUILD_FOLDER = /^(?:[^/]+\/)?(?:_?build(?:dir|[-_.][^/]+)?|cmake-build-[^/]+)$/

export const isBuildRecord = (path: string): boolean => baseName(path) === "compile_commands.json"

/** Whether an ignored folder is looked into for one. Its own folders are not. */
export const mayHoldBuildRecord = (folder: string): boolean => BUILD_FOLDER.test(folder)
