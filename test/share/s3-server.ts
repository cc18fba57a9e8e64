import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { S3Client } from "bun"
import { until } from "../support/sandbox"

/** SeaweedFS, which `.ci/run` installs. */
export const WEED = process.env.CAIRN_TEST_WEED ?? Bun.which("weed")

const KEYS = { accessKeyId: "team-key-id", secretAccessKey: "team-secret-key" }

/** Starts it on loopback ports of its own, with one bucket. */
export async function startS3() {
  const folder = mkdtempSync(join(tmpdir(), "cairn-s3-"))
  const listeners = Array.from({ length: 8 }, () =>
    Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } }),
  )
  const ports = listeners.map(({ port }) => port)
  for (const listener of listeners) listener.stop(true)
  const credentials = [{ accessKey: KEYS.accessKeyId, secretKey: KEYS.secretAccessKey }]
  const identities = [{ name: "team", credentials, actions: ["Admin", "Read", "Write", "List"] }]
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }))
  const portFlags = ["s3", "master", "volume", "filer"].flatMap((part, at) => [
    `-${part}.port=${ports[at]}`,
    `-${part}.port.grpc=${ports[at + 4]}`,
  ])
  const flags = [`-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", `-s3.config=${folder}/s3.json`]
  const off = ["-master.telemetry=false", "-s3.port.iceberg=0", "-master.peers=none", "-master.volumeSizeLimitMB=64"]
  const server = Bun.spawn([WEED, "server", ...flags, ...off, ...portFlags], {
    cwd: folder,
    stdout: "ignore",
    stderr: "ignore",
  })
  const endpoint = `http://127.0.0.1:${ports[0]}`
  const client = new S3Client({ ...KEYS, endpoint, bucket: "team", retry: 0 })
  const stop = async () => {
    server.kill("SIGKILL")
    await server.exited
    rmSync(folder, { recursive: true, force: true })
    for (const socket of new Bun.Glob(`seaweedfs-*-{${ports}}.sock`).scanSync({
      cwd: "/tmp",
      onlyFiles: false,
      absolute: true,
    }))
      rmSync(socket)
  }
  try {
    await until(() => client.write("ready", "yes").catch(() => Bun.sleep(200)))
  } catch (error) {
    await stop()
    throw error
  }
  const env = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
  }
  return { client, env, stop }
}
