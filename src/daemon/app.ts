import { Hono, type Context as HonoContext } from "hono"
import type { ContentfulStatusCode } from "hono/utils/http-status"
import * as v from "valibot"
import { addressSchema } from "../indexer/share/address"
import { callerOf } from "../mcp/caller"
import { handleMcp } from "../mcp/http"
import { PROTOCOL, VERSION } from "../platform/build-info"
import { CairnError, type ErrorCode, errorBody } from "../platform/errors"
import { isJsonObject, parseJson } from "../platform/json"
import { callTool } from "../tools/call"
import { locateRoot } from "../tools/locate"
import type { dashboardRoutes } from "../web/routes"
import { admitted, authenticated, type Gated, limitedBody, localOnly, ownerOnly } from "./gates"
import { choreSchema, doChore } from "./housekeeping"
import type { ServedDaemon } from "./served"

const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  invalid_argument: 400,
  unauthorized: 401,
  forbidden: 403,
  read_only: 403,
  not_found: 404,
  conflict: 409,
  snapshot_expired: 410,
  busy: 429,
  building: 503,
  unavailable: 503,
  timeout: 504,
}

/** Tools for curl. `q` fills the argument that is named here. */
const SHORTCUTS: Record<string, { tool: string; q: string; fixed?: object }> = {
  tree: { tool: "get_outline", q: "path" },
  outline: { tool: "get_outline", q: "path" },
  hot: { tool: "get_outline", q: "path", fixed: { recent: true } },
  search: { tool: "search_code", q: "pattern" },
  word: { tool: "search_code", q: "pattern", fixed: { word: true } },
}

const pullSchema = v.object({ root: v.string(), address: addressSchema })

export function createApp(daemon: ServedDaemon): Hono<Gated> {
  // Loaded when somebody first opens it.
  let dashboard: ReturnType<typeof dashboardRoutes> | undefined
  const openDashboard = async (): Promise<NonNullable<typeof dashboard>> => {
    const web = await import("../web/routes")
    dashboard ??= web.dashboardRoutes()
    return dashboard
  }
  const answer = async (c: HonoContext<Gated>, tool: string, args: { format?: unknown }): Promise<Response> => {
    const caller = callerOf(c.req.raw, c.get("principal"))
    const { text, error } = await callTool({ host: daemon.host, caller }, tool, args)
    const type = args.format === "json" ? "application/json" : "text/plain; charset=utf-8"
    return c.body(`${text}\n`, error ? (STATUS[error.code] ?? 500) : 200, {
      "content-type": type,
      "x-content-type-options": "nosniff",
    })
  }

  const app = new Hono<Gated>()
  app.use(localOnly(daemon))
  app.get("/health", (c) =>
    c.json({ status: "ok", version: VERSION, protocolVersion: PROTOCOL, uptimeSeconds: Math.floor(process.uptime()) }),
  )
  app.get("/handshake", (c) => {
    const nonce = c.req.query("nonce")
    if (!nonce) throw new CairnError("invalid_argument", "pass a random `nonce`")
    return c.json(daemon.handshake(nonce))
  })
  app.get("/", (c) => c.redirect("/ui"))
  app.all("/ui/*", async (c) => new Hono().route("/ui", (await openDashboard()).routes).fetch(c.req.raw))

  app.use(authenticated(daemon, (request) => dashboard?.hasSession(request) ?? false))
  app.get("/api/activity", ownerOnly, (c) =>
    c.json({
      version: VERSION,
      pid: process.pid,
      uptimeSeconds: Math.floor(process.uptime()),
      memoryBytes: process.memoryUsage.rss(),
      ...daemon.activity.report(),
    }),
  )
  app.post("/api/stay", ownerOnly, (c) => {
    daemon.stay()
    return c.json({ onDemand: false })
  })
  app.post("/api/shutdown", ownerOnly, (c) => {
    void daemon.shutdown()
    return c.json({ stopping: true })
  })

  app.use(limitedBody(daemon), admitted(daemon))
  app.post("/mcp", (c) => handleMcp(daemon.host, c.get("principal"), c.req.raw))
  app.all("/mcp", (c) => c.body(null, 405, { allow: "POST" }))
  app.post("/api/tools/:name", async (c) =>
    answer(c, c.req.param("name"), { format: "json", ...(await jsonObject(c.req.raw)) }),
  )
  app.post("/api/ui-code", ownerOnly, async (c) =>
    c.json({ url: `http://127.0.0.1:${daemon.port}/ui/login?code=${(await openDashboard()).newCode()}` }),
  )
  app.post("/api/pull", ownerOnly, async (c) => {
    const { host, projects } = daemon
    const request = v.safeParse(pullSchema, await jsonObject(c.req.raw))
    // Its issues are not shown, since they may quote a credential.
    if (!request.success) throw new CairnError("invalid_argument", "pass a `root` and a store's `address`")
    if (!projects) throw new CairnError("read_only", `${host.readOnly}; stop it first`)
    const caller = callerOf(c.req.raw, c.get("principal"))
    const root = locateRoot({ host, caller }, request.output.root)
    return c.json((await projects.pull(root, request.output.address, caller)) ?? {})
  })
  app.post("/api/chores", ownerOnly, async (c) => {
    const { host, keyring, projects } = daemon
    const chore = v.safeParse(choreSchema, await jsonObject(c.req.raw))
    if (!chore.success) throw new CairnError("invalid_argument", chore.issues[0].message)
    if (!projects) throw new CairnError("read_only", `${host.readOnly}; stop it first`)
    return c.json(await doChore(host.home, chore.output, { keyring, projects, settings: host.settings }))
  })
  for (const [route, { tool, q: argument, fixed }] of Object.entries(SHORTCUTS)) {
    app.get(`/${route}`, (c) => {
      const { q, ...query } = c.req.query()
      return answer(c, tool, { ...(q !== undefined && { [argument]: q }), ...query, ...fixed })
    })
  }

  app.notFound((c) => {
    throw new CairnError("not_found", `there is no route ${c.req.method} ${c.req.path}`)
  })
  app.onError((error, c) => c.json({ error: errorBody(error) }, STATUS[errorBody(error).code] ?? 500))
  return app
}

async function jsonObject(request: Request): Promise<object> {
  const body = parseJson((await request.text()) || "{}")
  if (isJsonObject(body)) return body
  throw new CairnError("invalid_argument", "the body must be a JSON object of the tool's arguments")
}
