import { defineTool, type Outcome } from "./define"
import { locateRoot, registeredProject } from "./locate"

export const deleteProject = defineTool({
  name: "delete_project",
  kind: "writer",
  description: "Delete what cairn stores for a project. Its files are not touched.",
  profile: "all",
  input: {},
  commands: [{ name: "delete", description: "Delete a project's index", positional: "project", examples: ["shop"] }],
  destructive: true,

  async write(owner, context, args): Promise<Outcome<{ root: string; deleted: boolean }>> {
    const root = locateRoot(context, args.project)
    const project = registeredProject(context, root)
    if (project) await owner.remove(project)
    return { project, data: { root, deleted: project !== undefined } }
  },

  isEmpty: ({ deleted }) => !deleted,
  render: ({ root, deleted }) => (deleted ? `Deleted the index of ${root}` : `${root} has no index`),
})
