import type { Framework } from "../framework"
import { readGinStyle } from "./gin"

export const echo: Framework = {
  name: "echo",
  languages: ["go"],
  hint: /"github\.com\/labstack\/echo(?:\/v\d+)?"/,
  read(file) {
    for (const call of file.calls(/^New$/)) if (call.receiver?.name === "echo") file.routers.make(call, "echo")
    readGinStyle(file, 0)
  },
}
