export const SECRET = "may hold secrets"

const ENV_FILE = /(^|\/)(\.env(rc|[._-][^/]*)?|[^/]+\.env)$/i
const EXAMPLE = /[._/-](example|sample|template|dist|defaults?|tmpl|tpl|schema)s?([._-][^/]*)?$/i
const CREDENTIAL_FILES = [
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(_[^/.]*)?$/i,
  /\.(p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfstate\.backup)$/i,
  /(^|\/)(\.netrc|_netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.dockercfg|\.vault-token|\.s3cfg|\.boto)$/i,
  /(^|\/)(\.?credentials|\.?secrets?)(\.(json|ya?ml|toml|ini|xml|csv|properties))?$/i,
  /(^|\/)(client_secret[^/]*\.json|service[-_]?account[^/]*\.json|master\.key|kubeconfig)$/i,
  /(^|\/)(\.docker\/config\.json|\.kube\/config)$/i,
]
const CREDENTIAL_FILE = new RegExp(CREDENTIAL_FILES.map(({ source }) => source).join("|"), "i")

/** A key's header, then the start of its body, also where the line breaks are escaped or the lines are quoted. */
const PRIVATE_KEY =
  /(-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----)((?:[\w\s+/=:,.;"'`\\#*()]|-(?!----)){40,20000}?)(?=-----END|$)/g
const KEY_MATERIAL = /[A-Za-z0-9+/]{40}/

export function isSecretPath(path: string): boolean {
  return ENV_FILE.test(path)
    ? !EXAMPLE.test(path.slice(path.lastIndexOf("/") + 1).replace(/^/, "/"))
    : CREDENTIAL_FILE.test(path)
}

/** The text without the bodies of any private keys in it, on the same lines. */
export function withoutPrivateKeys(text: string): string {
  if (!text.includes("PRIVATE KEY")) return text
  return text.replace(PRIVATE_KEY, (whole, header: string, body: string) =>
    KEY_MATERIAL.test(body) ? header + body.replace(/(?<!\\)[A-Za-z0-9+/][A-Za-z0-9+/=]{3,}/g, "REDACTED") : whole,
  )
}
