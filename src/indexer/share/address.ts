import { fileURLToPath } from "node:url"
import * as v from "valibot"
import { CairnError } from "../../platform/errors"
import type { Settings } from "../../platform/settings"

const optionalText = v.optional(v.string())

/** Where a team's store is, and what opens it. It comes from the user's settings and environment alone. */
export const addressSchema = v.variant("kind", [
  v.object({ kind: v.literal("folder"), url: v.string(), folder: v.string() }),
  v.object({
    kind: v.literal("s3"),
    url: v.string(),
    prefix: v.string(),
    options: v.object({
      bucket: v.string(),
      endpoint: optionalText,
      region: optionalText,
      accessKeyId: optionalText,
      secretAccessKey: optionalText,
      sessionToken: optionalText,
    }),
  }),
])
export type StoreAddress = v.InferOutput<typeof addressSchema>

export function addressOf({ shareUrl }: Settings): StoreAddress {
  const url = URL.parse(shareUrl)
  if (url?.protocol === "file:" && !url.host) return { kind: "folder", url: shareUrl, folder: fileURLToPath(url) }
  if (url?.protocol !== "s3:") {
    const fix = "run `cairn config set shareUrl s3://BUCKET/PREFIX`, or give it a file:///FOLDER"
    throw new CairnError("invalid_argument", "the shareUrl setting names no store", { fix })
  }
  const variable = (...names: string[]): string | undefined => names.map((name) => process.env[name]).find(Boolean)
  const prefix = decodeURIComponent(url.pathname).replace(/^\/+|\/+$/g, "")
  const options = {
    bucket: url.hostname,
    endpoint: variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT", "S3_ENDPOINT"),
    region: variable("AWS_REGION", "AWS_DEFAULT_REGION", "S3_REGION"),
    accessKeyId: variable("AWS_ACCESS_KEY_ID", "S3_ACCESS_KEY_ID"),
    secretAccessKey: variable("AWS_SECRET_ACCESS_KEY", "S3_SECRET_ACCESS_KEY"),
    sessionToken: variable("AWS_SESSION_TOKEN", "S3_SESSION_TOKEN"),
  }
  return { kind: "s3", url: shareUrl, prefix: prefix && `${prefix}/`, options }
}
