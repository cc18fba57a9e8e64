import type { AddedLanguage } from "../platform/added-languages"
import { baseName } from "../platform/paths"
import type { Rules } from "../resolve/rules"
import { defineAdded, guessingRules } from "./added"
import { c } from "./c"
import type { Conventions } from "./conventions"
import { cpp } from "./cpp"
import { csharp } from "./csharp"
import { dart } from "./dart"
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
import { scala } from "./scala"
import { swift } from "./swift"
import { TEMPLATES } from "./templates"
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
  dart,
  scala,
  ...DESCRIBED,
  ...TEMPLATES,
  ...OUTLINED,
]

const byName = new Map(LANGUAGES.map((language) => [language.name, language]))
const byExtension = Map.groupBy(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => ({ extension, language }))),
  ({ extension }) => extension,
)
const manifestPatterns = [...new Set(LANGUAGES.flatMap((language) => language.manifests ?? []))]

export function rulesOf(language: string): Rules {
  return byName.get(language)?.rules ?? guessingRules
}

export function conventionsOf(language: string | null | undefined): Conventions {
  return byName.get(language ?? "")?.conventions ?? {}
}

export function languageNamed(name: string, added: AddedLanguage[] = []): Language | undefined {
  const own = added.find((language) => language.name === name)
  return byName.get(name) ?? (own && defineAdded(own))
}

/** By the user's own `extensions` and languages, then extension, file name and `#!` line. */
export function detectLanguage(
  path: string,
  source: string,
  extensions: Record<string, string>,
  added: AddedLanguage[] = [],
): Language | undefined {
  const name = baseName(path)
  const lower = name.toLowerCase()
  for (const [suffix, language] of Object.entries(extensions)) {
    if (lower.endsWith(suffix.toLowerCase().replace(/^\*?\.?/, ".")))
      return languageNamed(language.toLowerCase(), added)
  }
  const own = added.findLast(
    (each) => each.filenames.includes(name) || each.extensions.some((end) => lower.endsWith(end)),
  )
  if (own) return defineAdded(own)
  const language = byFileExtension(lower, source) ?? byFileName(name) ?? byInterpreter(source)
  return language?.ignores?.(name, source) ? undefined : language
}

function byFileExtension(name: string, source: string): Language | undefined {
  const last = name.lastIndexOf(".")
  const double = name.slice(name.lastIndexOf(".", last - 1)) // as in `.blade.php`
  const candidates = (byExtension.get(double) ?? byExtension.get(name.slice(last)))?.map(({ language }) => language)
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
