import { CairnError } from "../platform/errors"
import { readRecord, writeAtomically, writeRecord } from "../platform/files"
import type { Home } from "../platform/home"
import { newToken, readToken } from "../platform/token"
import { OWNER, type Principal } from "../tools/host"

/** A limited token. Only its hash is kept. */
export interface Grant extends Principal {
  id: string
  sha256: string
  createdAt: string
}

interface GrantsRecord {
  version: 1
  tokens: Grant[]
}

/** The tokens of a data folder. Only the holder of its lock may change them. */
export class Keyring {
  ownerToken: string
  grants: Grant[]

  constructor(private readonly home: Home) {
    this.ownerToken = readToken(home) ?? replaceOwnerToken(home)
    this.grants = readGrants(home)
  }

  /** Compares in constant time. */
  principalFor(token: string): Principal | undefined {
    const given = Buffer.from(sha256(token))
    const matches = (hash: string): boolean =>
      hash.length === given.length && crypto.timingSafeEqual(given, Buffer.from(hash))
    return matches(sha256(this.ownerToken)) ? OWNER : this.grants.find((grant) => matches(grant.sha256))
  }

  grant(principal: Principal): { id: string; token: string } {
    const token = newToken()
    const id = sha256(token).slice(0, 8)
    this.save([...this.grants, { id, sha256: sha256(token), ...principal, createdAt: new Date().toISOString() }])
    return { id, token }
  }

  revoke(id: string): void {
    if (!this.grants.some((grant) => grant.id === id))
      throw new CairnError("not_found", `there is no token ${id}; \`cairn token list\` shows them`)
    this.save(this.grants.filter((grant) => grant.id !== id))
  }

  private save(tokens: Grant[]): void {
    writeRecord<GrantsRecord>(this.home.principals, { version: 1, tokens })
    this.grants = tokens
  }
}

export function readGrants(home: Home): Grant[] {
  return readRecord<GrantsRecord>(home.principals, 1)?.tokens ?? []
}

export function replaceOwnerToken(home: Home): string {
  const token = newToken()
  writeAtomically(home.token, `${token}\n`)
  return token
}

function sha256(text: string): string {
  return Bun.CryptoHasher.hash("sha256", text, "hex")
}
