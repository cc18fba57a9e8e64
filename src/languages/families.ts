// Which languages can name each other's symbols. Kotlin calls Java, and a Vue component imports TypeScript, but no
// name in a Python file is a use of a TypeScript method.

const FAMILIES = {
  web: ["typescript", "tsx", "javascript", "vue", "svelte", "astro"],
  jvm: ["java", "kotlin", "scala", "groovy"],
  native: ["c", "cpp", "objc"],
  dotnet: ["csharp", "razor"],
  ruby: ["ruby", "erb"],
  php: ["php", "blade"],
  beam: ["erlang", "elixir"],
}

/** Nothing outside their own family names their symbols. Anything may bind to C, a schema or a style sheet. */
const SELF_CONTAINED = new Set(["web", "jvm", "beam", "python", "ruby", "php", "dotnet", "dart"])

const familyByLanguage = new Map(
  Object.entries(FAMILIES).flatMap(([family, languages]) => languages.map((language) => [language, family] as const)),
)

const familyOf = (language: string): string => familyByLanguage.get(language) ?? language

/** Whether code in the two is written to call each other. */
export function areKin(one: string | null, other: string | null): boolean {
  return one !== null && other !== null && familyOf(one) === familyOf(other)
}

/** Whether it is certain that code in `user` cannot name what is declared in `declarer`. */
export function cannotName(user: string, declarer: string): boolean {
  // The scripts in a page are not read, and may name anything of the web.
  if (["erb", "blade", "razor"].includes(user) && familyOf(declarer) === "web") return false
  if (user === "css") return declarer !== "css"
  return !areKin(user, declarer) && SELF_CONTAINED.has(familyOf(declarer)) && SELF_CONTAINED.has(familyOf(user))
}
