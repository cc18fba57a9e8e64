import type { Language } from "../languages/language"
import { isTestFile } from "../languages/test-conventions"
import { FileRole } from "../store/model"

const GENERATED_PATH =
  /\.(min\.(js|css)|pb\.(go|cc|h)|g\.dart|designer\.cs|map)$|_pb2(_grpc)?\.pyi?$|(^|\/)(package-lock\.json|compile_commands\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lock)$|(^|\/)(vendor|node_modules|third_party)\//i
const GENERATED_MARK = /@generated|\bdo not edit\b|\bauto-?generated (by|file|code)|\bautomatically generated\b/i
const MINIFIED_LINE_LENGTH = 400

export function roleOf(path: string, text: string, lines: number, language: Language | undefined): FileRole {
  if (isTestFile(path, language)) return FileRole.test
  const generated = GENERATED_PATH.test(path) || GENERATED_MARK.test(text.slice(0, 600)) || isMinified(text, lines)
  return generated ? FileRole.generated : FileRole.source
}

export function isMinified(text: string, lines: number): boolean {
  return text.length > 20_000 && text.length / lines > MINIFIED_LINE_LENGTH
}
