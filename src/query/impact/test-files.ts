import { baseName } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { FileRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { Unit } from "./units"

const NAMED_AS_TEST = /(^|[._-])(tests?|spec|unittest)[._-]|^Test[A-Z]|[a-z](Tests?|Spec|IT|TestCase)\.\w+$/
const DATA = /(^|\/)(testdata|fixtures?|__fixtures__|__mocks__)\//
/** Their runners find tests by file name. Others take whatever lies in the test folder. */
const FOUND_BY_NAME = /\.(py|go|rb|php)$/
const DECLARES_TEST =
  /^\s*(describe|it|test|suite|TEST(_\w+)?)\s*[.(]|#\[(\w+::)?test|@Test\b|\[(Fact|Theory|Test\w*)\b|\bfunc test|\bint main\b|["'](node:)?assert["'/]/m

/** Tells what a test runner would run from the helpers and data that lie beside it. */
export class TestFiles {
  private readonly declaring = new Map<number, boolean>()

  constructor(private readonly snapshot: Snapshot) {}

  holds({ file, fileId, role, container }: Unit): boolean {
    if (role !== FileRole.test) return file.endsWith(".rs") && /^tests?(\.|$)/.test(container)
    if (DATA.test(file) || !isProgram(file)) return false
    if (NAMED_AS_TEST.test(baseName(file))) return true
    if (FOUND_BY_NAME.test(file)) return false
    return this.declaring.getOrInsertComputed(fileId, () => DECLARES_TEST.test(fileText(this.snapshot, fileId)))
  }
}

function isProgram(file: string): boolean {
  return !/\.(json|ya?ml|toml|md|txt|snap|xml|html|csv|ini|cfg|golden)$/.test(file)
}
