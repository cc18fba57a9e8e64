import { Hono } from "hono"
import { setCookie } from "hono/cookie"
import { secureHeaders } from "hono/secure-headers"
import { parse } from "hono/utils/cookie"
import bundles from "./bundles.prebuilt"
import { SESSION_MS, Sessions } from "./sessions"
import { SESSION_KEY } from "./wire"

export interface Dashboard {
  /** To be mounted at /ui. They hold no data: the page asks /api for that. */
  routes: Hono
  newCode(): string
  hasSession(request: Request): boolean
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#2f8f7f"><rect x="8" y="2" width="8" height="5" rx="2.5"/><rect x="5" y="9" width="13" height="6" rx="3"/><rect x="2" y="17" width="20" height="6" rx="3"/></svg>`

const ASSETS = {
  "app.js": { type: "text/javascript", body: bundles.script },
  "app.css": { type: "text/css", body: bundles.style },
  "icon.svg": { type: "image/svg+xml", body: ICON },
}

const [SELF, NONE] = [["'self'"], ["'none'"]]
const HEADERS = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
})

export function dashboardRoutes(): Dashboard {
  const sessions = new Sessions()
  const routes = new Hono()
  routes.use(HEADERS, (c, next) => {
    c.header("cache-control", "no-store")
    return next()
  })
  routes.get("/", (c) => c.html(page()))
  routes.get("/login", (c) => {
    const session = sessions.redeem(c.req.query("code") ?? "")
    if (!session) return c.html(page(), 401)
    setCookie(c, cookieName(c.req.raw), session.cookie, {
      httpOnly: true,
      sameSite: "Strict",
      path: "/api",
      maxAge: SESSION_MS / 1000,
    })
    return c.html(page(session.key))
  })
  for (const [name, { type, body }] of Object.entries(ASSETS)) {
    routes.get(`/${name}`, (c) => c.body(body, 200, { "content-type": `${type}; charset=utf-8` }))
  }
  return {
    routes,
    newCode: () => sessions.newCode(),
    hasSession: (request) =>
      sessions.has({
        cookie: parse(request.headers.get("cookie") ?? "")[cookieName(request)] ?? "",
        key: request.headers.get(SESSION_KEY) ?? "",
      }),
  }
}

/** By port, so that the dashboards of two daemons do not sign each other out. */
function cookieName(request: Request): string {
  return `cairn-${new URL(request.url).port}`
}

function page(sessionKey?: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${sessionKey ? `<meta name="${SESSION_KEY}" content="${sessionKey}">` : ""}
<title>cairn</title>
<link rel="icon" href="/ui/icon.svg">
<link rel="stylesheet" href="/ui/app.css">
<script type="module" src="/ui/app.js"></script>
<body><noscript>The dashboard needs JavaScript.</noscript></body>
</html>`
}
