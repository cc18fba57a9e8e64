import { postAsOwner } from "../client/owner-request"
import { type Commands, command, JSON_FLAG } from "./command"
import { print, printJson, warn } from "./output"

const ui = command({
  meta: { description: "Open the dashboard in a browser", examples: ["", "--no-open"] },
  args: {
    open: { type: "boolean", default: true, description: "Only print the address" },
    ...JSON_FLAG,
  },
  async run({ args }) {
    const { url } = await postAsOwner<{ url: string }>("/api/ui-code")
    if (args.json) printJson({ url })
    else print(url)
    if (args.open) openInBrowser(url)
  },
})

function openInBrowser(url: string): void {
  const name = process.platform === "darwin" ? "open" : "xdg-open"
  const opener = Bun.which(name)
  if (opener) Bun.spawn([opener, url], { stdio: ["ignore", "ignore", "ignore"], detached: true }).unref()
  else warn(`cairn: ${name} is not installed; open the address yourself, within two minutes`)
}

export const uiCommands: Commands = { ui }
