import type { Framework } from "../framework"
import { appendPath } from "../http/paths"
import { readGinStyle } from "./gin"

export const echo: Framework = {
  name: "echo",
  languages: ["go"],
  hint: /"github\.com\/labstack\/echo(?:\/v\d+)?"/,
  join: appendPath,
  read(file) {
    for (const call of file.calls(/^New$/)) if (call.receiver?.name === "echo") file.routers.make(call, "echo")
    readGinStyle(file, 0)
  },
}
