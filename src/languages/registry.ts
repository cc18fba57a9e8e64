import { baseName } from "../platform/paths"
import type { Rules } from "../resolve/rules"
import { c } from "./c"
import { COMPONENTS } from "./components"
import type { Conventions } from "./conventions"
import { cpp } from "./cpp"
import { csharp } from "./csharp"
import { DESCRIBED } from "./described"
import { go } from "./go"
import { java } from "./java"
import { kotlin } from "./kotlin"
import type { Language } from "./language"
import { OUTLINED } from "./outlined"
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
  ...DESCRIBED,
  ...COMPONENTS,
  ...OUTLINED,
]

const byName = new Map(LANGUAGES.map((language) => [language.name, language]))
const byExtension = Map.groupBy(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => ({ extension, language }))),
  ({ extension }) => extension,
)
const manifestPatterns = [...new Set(LANGUAGES.flatMap((language) => language.manifests ?? []))]

export function rulesOf(language: string): Rules {
  return byName.get(language)?.rules ?? {}
}

export function conventionsOf(language: string | null | undefined): Conventions {
  return byName.get(language ?? "")?.conventions ?? {}
}

export function languageNamed(name: string): Language | undefined {
  return byName.get(name)
}

/** By the user's own `extensions`, then extension, file name and `#!` line. */
export function detectLanguage(path: string, source: string, extensions: Record<string, string>): Language | undefined {
  const name = baseName(path)
  const lower = name.toLowerCase()
  for (const [suffix, language] of Object.entries(extensions)) {
    if (lower.endsWith(suffix.toLowerCase().replace(/^\*?\.?/, "."))) return byName.get(language.toLowerCase())
  }
  const language = byFileExtension(lower, source) ?? byFileName(name) ?? byInterpreter(source)
  return language?.ignores?.(name, source) ? undefined : language
}

function byFileExtension(name: string, source: string): Language | undefined {
  const candidates = byExtension.get(name.slice(name.lastIndexOf(".")))?.map(({ language }) => language)
  if (!candidates || candidates.length === 1) return candidates?.[0]
  // The later language is the more particular one: an Objective-C header may well look like C++ too.
  return candidates.findLast(({ claims }) => claims?.(source)) ?? candidates.find(({ claims }) => !claims)
}

function byFileName(name: string): Language | undefined {
  return LANGUAGES.find((language) => language.filenames?.test(name))
}

function byInterpreter(source: string): Language | undefined {
  const interpreter = source.match(/^#![ \t]*(?:\S*\/)?(?:env[ \t]+(?:-\S+[ \t]+|\w+=\S*[ \t]+)*)?([a-zA-Z-]+)/)?.[1]
  return interpreter ? LANGUAGES.find((language) => language.interpreters?.includes(interpreter)) : undefined
}

export function isManifest(path: string): boolean {
  return manifestPatterns.some((pattern) => pattern.test(path))
}
