import { readFileSync, statSync } from "node:fs"
import { CairnError, isMissing } from "./errors"
import type { Home } from "./home"

export function newToken(): string {
  return crypto.getRandomValues(new Uint8Array(32)).toHex()
}

/** The owner's token. One that others could have read is refused. */
export function readToken(home: Home): string | undefined {
  try {
    if (statSync(home.token).mode & 0o077) {
      throw new CairnError("unauthorized", `others can read ${home.token}`, {
        fix: "replace it with `cairn token rotate`",
      })
    }
    return readFileSync(home.token, "utf8").trim() || undefined
  } catch (error) {
    if (isMissing(error)) return undefined
    throw error
  }
}

/** Shows that a daemon holds the token. It covers the port, so a proof cannot be relayed from another listener. */
export function handshakeProof(token: string, nonce: string, port: number): string {
  return new Bun.CryptoHasher("sha256", token).update(`${nonce}:${port}`).digest("hex")
}

export function assertOwnerOnly(home: Home): void {
  const stats = statSync(home.dir, { throwIfNoEntry: false })
  if (!stats) return
  if (stats.uid !== process.getuid?.()) {
    throw new CairnError("forbidden", `${home.dir} belongs to another user`, {
      fix: "set CAIRN_HOME to a folder of your own",
    })
  }
  if (stats.mode & 0o077) {
    throw new CairnError("forbidden", `${home.dir} is open to other users`, { fix: `run \`chmod 700 ${home.dir}\`` })
  }
}
