// Requests, as most clients and test clients write them: `client.get(url)`, `fetch(url, { method })`.
import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { type Framework, SCRIPTS } from "../framework"
import { pathIn, VERBS, wordsIn } from "../http/paths"

const VERB_CALL = new RegExp(`^(${VERBS})(Json|Async|(From|As)JsonAsync|StringAsync|For(Object|Entity)|Form)?$`, "i")
const FETCH = /^(\$?fetch|useFetch|useLazyFetch|ofetch|ky|got|axios|request|inject|ajax)$/
/** A call that has its method as an argument, before the URL. */
const METHOD_FIRST = /^(request|open|NewRequest(WithContext)?|HttpRequestMessage|json|call)$/
const CLIENT_NAME = /http|client|api|axios|agent|request|session|template|^(ky|got|\$|\$this|cy|app|server)$/i
const MAKES_CLIENT = /^(create|extend|createClient|(Async|Test)?Client)$/
const METHOD = new RegExp(`^(?:Method)?(${VERBS})$`, "i")

export const httpClients: Framework = {
  name: "http",
  languages: [...SCRIPTS, "python", "go", "ruby", "php", "java", "kotlin", "csharp", "rust"],
  hint: new RegExp(
    `[fF]etch(?:<.{1,80}>)?\\(|axios|HttpClient|NewRequest|baseURL|(?:${VERBS}|Get|Post|Json|Async|For(?:Object|Entity))(?:<.{1,80}>)?[( ]\\s*[f$]?["'\`](?:/|\\$?\\{|https?://[l1]|api/)`,
  ),
  read(file) {
    for (const call of file.calls(MAKES_CLIENT)) {
      const options = new Map([...call.options, ...(call.args[0]?.entries ?? [])])
      const base = ["baseURL", "baseUrl", "prefixUrl", "base_url"].map((key) => options.get(key)).find(Boolean)
      if (base) file.routers.make(call, "http", { prefix: pathIn(base) })
    }
    for (const call of file.calls(METHOD_FIRST)) readMethodFirst(file, call)
    for (const call of file.calls(FETCH)) readFetch(file, call)
    for (const call of file.calls(VERB_CALL))
      request(file, call, VERB_CALL.exec(call.name)?.[1], call.args[0] ?? call.options.get("url"))
  },
}

function readMethodFirst(file: FrameworkFile, call: Invocation): void {
  const at = call.args.slice(0, 2).findIndex((argument) => methodIn(argument))
  if (at >= 0) request(file, call, methodIn(call.args[at]), call.args[at + 1], true)
}

function readFetch(file: FrameworkFile, call: Invocation): void {
  const [first, second] = call.args
  const options = first?.entries ?? second?.entries
  const url = first?.entries ? (options?.get("url") ?? options?.get("path")) : first
  const written = options?.get("method") ?? options?.get("type")
  // Options that are not written out may hold any method.
  const fallback = second && !options ? undefined : "get"
  request(file, call, written ? methodIn(written) : fallback, url, true)
}

const methodIn = (term: Term | undefined): string | undefined => METHOD.exec(wordsIn(term)[0] ?? "")?.[1]

function request(
  file: FrameworkFile,
  call: Invocation,
  method: string | undefined,
  url?: Term,
  isRequest = false,
): void {
  const { receiver } = call
  const isClient = isRequest || !receiver || file.routers.isKnown(receiver) || isNamedLikeClient(receiver)
  if (!url || !(isClient ? mayBeUrl(url) : startsLikePath(url))) return
  file.request(call, { client: file.routers.of(receiver), method, url: pathIn(url), isSure: isClient })
}

/** Any link of a chain counts, as in `$this->asAdmin()` and `request(app)`. */
function isNamedLikeClient({ name, call }: Term): boolean {
  if (CLIENT_NAME.test(name) || CLIENT_NAME.test(call?.name ?? "")) return true
  return call?.receiver !== undefined && isNamedLikeClient(call.receiver)
}

/** A word alone may be a key, as in `session.get("user")`. One that names another host is no request to the project. */
function mayBeUrl({ text, occurrence }: Term): boolean {
  const [first] = text ?? []
  if (typeof first === "string" && /^https?:\/\/(?!localhost|127\.|test)[\w-]+\.\w/.test(first)) return false
  return text ? text.some((part) => typeof part !== "string" || part.includes("/")) : occurrence !== undefined
}

const startsLikePath = ({ text }: Term): boolean => typeof text?.[0] === "string" && /^\/\w/.test(text[0])
