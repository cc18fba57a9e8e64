import { CairnError } from "../platform/errors"
import { type Caller, PROFILES, type Principal } from "../tools/host"
import { Header } from "./wire"

/** A limited token is one client, whatever it calls itself. Hosts that speak HTTP differ only in their user agent. */
export function clientIdOf({ headers }: Request, principal: Principal): string {
  return principal.id ?? [Header.client, Header.folder, "user-agent"].map((name) => headers.get(name)).join(" ")
}

export function callerOf(request: Request, principal: Principal): Caller {
  const { headers, signal, url } = request
  const asked =
    headers.get(Header.profile) ?? (url.includes("?") ? new URL(url).searchParams.get("profile") : null) ?? "all"
  const profile = PROFILES.find((known) => known === asked)
  if (!profile) throw new CairnError("invalid_argument", `there is no profile "${asked}"; use ${PROFILES.join(", ")}`)
  const folder = headers.get(Header.folder)
  try {
    return {
      id: clientIdOf(request, principal),
      principal,
      profile,
      folder: folder ? decodeURIComponent(folder) : undefined,
      client: headers.get(Header.client) ?? undefined,
      hostName: headers.get(headers.has(Header.client) ? Header.host : "user-agent") ?? undefined,
      signal,
    }
  } catch {
    throw new CairnError("invalid_argument", `${Header.folder} must be percent-encoded`)
  }
}
