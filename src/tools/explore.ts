import { defineTool } from "./define"

export const explore = defineTool({
  name: "explore",
  description: "Not built yet.",
  profile: "scout",
  unlisted: true,
  input: {},
  commands: [],
  read: () => ({}),
  render: () => "Not built yet.",
})
