import { chromium } from "playwright-core"

export function launchChromium() {
  return chromium.launch({ executablePath: Bun.which("chromium"), args: ["--disable-gpu", "--disable-quic"] })
}
