// The one home of "is this a test?". Each language names its own conventions; these folders serve them all.
import type { Language } from "./language"

const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|testdata|e2e)\//i
const DATA_FOLDER = /(^|\/)(testdata|fixtures?|__fixtures__|__mocks__)\//

/** Whether a file is a test, or is there only for tests. */
export function isTestFile(path: string, language: Language | undefined): boolean {
  const { runs, supports } = language?.tests ?? {}
  return TEST_FOLDER.test(path) || Boolean(runs?.test(path) || supports?.test(path))
}

/** Whether a test runner picks a file by its name. Others are picked for the tests that they declare. */
export function isNamedAsTest(path: string, language: Language | undefined): boolean {
  return !isTestData(path) && Boolean(language?.tests?.runs?.test(path))
}

/** Whether a file is input to tests, whatever it looks like. */
export const isTestData = (path: string): boolean => DATA_FOLDER.test(path)
