// Requests, as most clients and test clients write them: `client.get(url)`, `fetch(url, { method })`.
import type { Expr } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import { BY_NAME } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import { type Framework, SCRIPTS } from "../framework"
import { anyOf, anyWord, sequence } from "../hints"
import { pathIn, VERBS, wordsIn } from "../http/paths"

const VERB_CALL = new RegExp(
  `^(${VERBS}|del)(Json|Async|(From|As)JsonAsync|(String|Stream)Async|For(Object|Entity)|Form)?$`,
  "i",
)
const FETCH = /^(\$?fetch|use(Lazy)?Fetch|useSWR|ofetch|ky|got|axios|request|Request|EventSource|inject|ajax|api|http)$/
/** A call that has its method as an argument, before or after the URL. */
const HAS_METHOD = /^(request|open|NewRequest(WithContext)?|HttpRequestMessage|json|call|exchange)$/
const CLIENT_NAME = /http|client|api|axios|agent|request|session|template|^(ky|got|\$|\$this|cy|app|server|given)$/i
const MAKES_CLIENT = /^(create|extend|createClient|(Async|Test)?Client)$/
const METHOD = new RegExp(`^(?:Method)?(${VERBS})$`, "i")
/** Django's, Flask's and Laravel's ways to the URL of a named route. Rails has a helper for each. */
const URL_BY_NAME = /^(reverse(_lazy)?|url_for|url_path_for|route)$/
const RAILS_HELPER = /^(\w+)_(?:path|url)$/
const MAX_FOLLOWED = 6

const VERB_OPENING = new RegExp(`(?:${VERBS}|del|Get|Post|Json|JSON|Async|For(?:Object|Entity))(?:<.{1,80}>)?[( ]\\s*`)
const HINT = anyOf(
  /etch(?:<.{1,80}>)?\(/,
  anyWord("axios", "HttpClient", "NewRequest", "baseURL", "useSWR", "sendBeacon", "EventSource(", "XMLHttp"),
  /\.(?:ajax|uri|exchange)\(/,
  sequence(new RegExp(`${VERB_OPENING.source}[f$]?`), /["'`](?:\/|\$?\{|https?:\/\/[l1]|api\/)/),
  sequence(VERB_OPENING, /(?:reverse|url_for|route)\(\s*["']/),
  sequence(new RegExp(`(?:${VERBS})[( ]\\w+`), /_(?:path|url)\b/),
  sequence(/[aA]pi(?:Client)?|self\.client/, /\.(?:get|post|put|patch|delete)[<(]/),
)

export const httpClients: Framework = {
  name: "http",
  languages: [...SCRIPTS, "python", "go", "ruby", "php", "java", "kotlin", "csharp", "rust"],
  hint: HINT,
  read(file) {
    for (const call of file.calls(MAKES_CLIENT)) {
      const options = new Map([...call.options, ...(call.args[0]?.entries ?? [])])
      const base = ["baseURL", "baseUrl", "prefixUrl", "base_url"].map((key) => options.get(key)).find(Boolean)
      if (base) file.routers.make(call, "http", { prefix: pathIn(base) })
    }
    for (const call of file.calls(HAS_METHOD)) readWithMethod(file, call)
    for (const call of file.calls(FETCH)) readFetch(file, call)
    for (const call of file.calls(/^uri$/)) readBuilder(file, call)
    for (const call of file.calls(/^sendBeacon$/)) request(file, call, "post", call.args[0], true)
    for (const call of file.calls(VERB_CALL)) {
      const method = VERB_CALL.exec(call.name)?.[1]?.replace(/^del$/, "delete")
      request(file, call, method, call.args[0] ?? call.options.get("url") ?? call.options.get("path"))
    }
  },
}

function readWithMethod(file: FrameworkFile, call: Invocation): void {
  const { name, args, options } = call
  const at = args.slice(0, 2).findIndex((argument) => methodIn(argument))
  const labelled = methodIn(options.get("method"))
  if (at >= 0) request(file, call, methodIn(args[at]), args[name === "exchange" ? 0 : at + 1], true)
  else if (labelled) request(file, call, labelled, options.get("url") ?? args[0], true)
}

function readFetch(file: FrameworkFile, call: Invocation): void {
  const [first, second] = call.args
  const options = first?.entries ?? second?.entries
  const url = first?.entries ? (options?.get("url") ?? options?.get("path")) : first
  const stated = options?.get("method") ?? options?.get("type") ?? call.options.get("method")
  // Options that are not written out may hold any method.
  const isOpen = options ? options.keys().some((key) => key.startsWith("...")) : second && call.name !== "useSWR"
  const fallback = isOpen || call.options.has("data") ? undefined : "get"
  request(file, call, stated ? methodIn(stated) : fallback, url, true)
}

/** `client.get().uri(url)`, or `Request::builder().uri(url).method("POST")`. */
function readBuilder(file: FrameworkFile, call: Invocation): void {
  let last = call
  while (last.next) last = last.next
  const chain: Invocation[] = []
  for (let link: Invocation | undefined = last; link; link = link.receiver?.call) chain.unshift(link)
  const stated = chain.find(({ name }) => name === "method" || METHOD.test(name))
  const method = stated?.name === "method" ? methodIn(stated.args[0]) : stated?.name
  if (stated || chain.some(({ name }) => /^(builder|newBuilder|default)$/.test(name)))
    request(file, call, stated ? method : "get", call.args[0], true)
}

const methodIn = (term: Term | undefined): string | undefined => METHOD.exec(wordsIn(term)[0] ?? "")?.[1]

function request(
  file: FrameworkFile,
  call: Invocation,
  method: string | undefined,
  written?: Term,
  isRequest = false,
): void {
  const { receiver } = call
  const url = /^(URL|Uri|create)$/.test(written?.call?.name ?? "") ? written?.call?.args[0] : written
  if (!url) return
  const isClient = isRequest || !receiver || file.routers.isKnown(receiver) || isNamedLikeClient(receiver)
  const name = routeNameIn(file, url)
  if (!name && !(isClient ? mayBeUrl(url, receiver) : startsLikePath(url))) return
  // An instance of axios can be called itself.
  const client = receiver || !isRequest ? file.routers.of(receiver) : file.routers.named(call.callee)
  file.request(call, { client, method, url: name ? [BY_NAME + name] : pathIn(url), isSure: isClient })
}

function routeNameIn({ path }: FrameworkFile, url: Term): string | undefined {
  const { call, text } = url
  // `reverse("login") + "?next=/"`
  const hasQuery = typeof text?.[0] === "object" && typeof text[1] === "string" && text[1].startsWith("?")
  if (hasQuery) return url.mentions.find(({ name }) => URL_BY_NAME.test(name))?.literals?.[0]?.values[0]
  if (!call) return undefined
  if (!path.endsWith(".rb")) return URL_BY_NAME.test(call.name) ? call.args[0]?.string : undefined
  return call.receiver ? undefined : RAILS_HELPER.exec(call.name)?.[1]
}

/** Any link of a chain counts, as in `$this->asAdmin()` and `request(app)`. */
function isNamedLikeClient({ name, call, value }: Term): boolean {
  if (CLIENT_NAME.test(name) || CLIENT_NAME.test(call?.name ?? "") || isOfClientType(value, 0)) return true
  return call?.receiver !== undefined && isNamedLikeClient(call.receiver)
}

/** As `session` is after `with TestClient(app) as session`. */
function isOfClientType(value: Expr, followed: number): boolean {
  if ("name" in value && /^(Test|Async|Http|API)Client$/.test(value.name)) return true
  return followed < MAX_FOLLOWED && "of" in value && isOfClientType(value.of, followed + 1)
}

/**
 * A word alone may be a key, as in `session.get("user")`, unless the client may have a base URL. One that names another
 * host is no request to the project.
 */
function mayBeUrl({ text, occurrence }: Term, client: Term | undefined): boolean {
  const [first] = text ?? []
  if (typeof first === "string" && /^https?:\/\/(?!localhost|127\.|test)[\w-]+\.\w/.test(first)) return false
  if (!text) return occurrence !== undefined
  const isWord = text.length === 1 && typeof first === "string" && /^[\w-]+$/.test(first)
  return isWord
    ? /api|axios|http|^ky$/i.test(client?.name ?? "")
    : text.some((part) => typeof part !== "string" || part.includes("/"))
}

const startsLikePath = ({ text }: Term): boolean => typeof text?.[0] === "string" && /^\/\w/.test(text[0])
