import { defineTool } from "./define"

export const getArchitecture = defineTool({
  name: "get_architecture",
  description: "Not built yet.",
  profile: "analysis",
  unlisted: true,
  input: {},
  commands: [],
  read: () => ({}),
  render: () => "Not built yet.",
})
