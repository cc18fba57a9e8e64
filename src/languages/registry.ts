import { c } from "./c"
import { cpp } from "./cpp"
import { csharp } from "./csharp"
import { go } from "./go"
import { java } from "./java"
import { kotlin } from "./kotlin"
import type { Language } from "./language"
import { baseName } from "./paths"
import { php } from "./php"
import { python } from "./python"
import { ruby } from "./ruby"
import { rust } from "./rust"
import { swift } from "./swift"
import { javascript, tsx, typescript } from "./typescript"

export const LANGUAGES: Language[] = [
  typescript,
  tsx,
  javascript,
  python,
  go,
  java,
  rust,
  c,
  cpp,
  csharp,
  php,
  ruby,
  kotlin,
  swift,
]

const byName = new Map(LANGUAGES.map((language) => [language.name, language]))
const byExtension = Map.groupBy(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => ({ extension, language }))),
  ({ extension }) => extension,
)
const manifestPatterns = [...new Set(LANGUAGES.flatMap((language) => language.rules.manifests ?? []))]

export function languageNamed(name: string): Language | undefined {
  return byName.get(name)
}

/** By the user's own `extensions`, then file name, extension and `#!` line. */
export function detectLanguage(path: string, source: string, extensions: Record<string, string>): Language | undefined {
  const name = baseName(path)
  const lower = name.toLowerCase()
  for (const [suffix, language] of Object.entries(extensions)) {
    if (lower.endsWith(suffix.toLowerCase().replace(/^\*?\.?/, "."))) return byName.get(language.toLowerCase())
  }
  const named = LANGUAGES.find((language) => language.filenames?.test(name))
  if (named) return named
  const candidates = byExtension.get(lower.slice(lower.lastIndexOf(".")))?.map(({ language }) => language)
  if (candidates) return candidates.find(({ claims }) => claims?.(source)) ?? candidates.find(({ claims }) => !claims)
  const interpreter = source.match(/^#!\s*\S*\/(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?([a-zA-Z-]+)/)?.[1]
  return interpreter ? LANGUAGES.find((language) => language.interpreters?.includes(interpreter)) : undefined
}

export function isManifest(path: string): boolean {
  return manifestPatterns.some((pattern) => pattern.test(path))
}
