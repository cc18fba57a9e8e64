import { defineTool } from "./define"

export const detectChanges = defineTool({
  name: "detect_changes",
  description: "Not built yet.",
  profile: "analysis",
  unlisted: true,
  input: {},
  commands: [],
  read: () => ({}),
  render: () => "Not built yet.",
})
