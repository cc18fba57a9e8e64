// The namespaces that `<ImplicitUsings>` brings in. They matter because projects put their own extension methods there,
// as `AddShop` in `Microsoft.Extensions.DependencyInjection`.

const under = (namespace: string, names: string): string[] => names.split(" ").map((name) => `${namespace}.${name}`)

const COMMON = ["System", ...under("System", "Collections.Generic IO Linq Net.Http Threading Threading.Tasks")]
const SERVICES = under("Microsoft.Extensions", "Configuration DependencyInjection Logging")
const HOSTED = [...SERVICES, "Microsoft.Extensions.Hosting"]
const WEB = [...HOSTED, "System.Net.Http.Json", ...under("Microsoft.AspNetCore", "Builder Hosting Http Routing")]
const BY_SDK = new Map([
  ["microsoft.net.sdk.web", WEB],
  ["microsoft.net.sdk.worker", HOSTED],
  ["microsoft.net.sdk.blazorwebassembly", SERVICES],
])

/** The item group that these SDKs put before a project's own. */
export function sdkUsings(sdks: string[]): Bun.XML.Node {
  const names = sdks.flatMap((list) => list.split(";"))
  const added = names.flatMap((sdk) => BY_SDK.get(sdk.replace(/\/.*/, "").trim().toLowerCase()) ?? [])
  return {
    name: "ItemGroup",
    attributes: { Condition: "'$(ImplicitUsings)' == 'enable' or '$(ImplicitUsings)' == 'true'" },
    children: [{ name: "Using", attributes: { Include: [...COMMON, ...added].join(";") }, children: [] }],
  }
}
