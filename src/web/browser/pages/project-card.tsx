import { useEffect, useRef, useState } from "preact/hooks"
import type { ProjectSummary } from "../../../tools/list-projects"
import { type Answer, callTool } from "../api"
import { ago, bytes, counted, number } from "../format"
import { Figures } from "../panel"
import { Failure, Loaded, useQuery } from "../query"
import { href } from "../route"

const ACTIONS = {
  Reindex: {
    effect: "Its index is built again from scratch. Agents keep getting answers meanwhile.",
    run: (project: string) => callTool("index_repository", { project, full: true }),
  },
  Delete: {
    effect: "Its index and its observed calls are deleted. Its files are not touched.",
    run: (project: string) => callTool("delete_project", { project }),
  },
}
type Action = keyof typeof ACTIONS

const STATE_STYLES = { ready: "good", building: "busy", not_indexed: "", corrupt: "bad" }

export function ProjectCard({ project, onChange }: { project: ProjectSummary; onChange(): void }) {
  const { name, root, state, indexBytes, watch } = project
  const [asking, ask] = useState<Action>()
  const [failure, setFailure] = useState<Error>()
  // Counting a large index takes a while, so it is done again only when the index has changed.
  const status = useQuery(
    (signal) => callTool("index_status", { project: name, passive: true, limit: 100 }, signal),
    [name, state, indexBytes, watch?.lastUpdate],
    { everyMs: 30_000 },
  )
  const answer = async (confirmed: boolean): Promise<void> => {
    ask(undefined)
    if (!confirmed || !asking) return
    setFailure(undefined)
    await ACTIONS[asking].run(name).catch(setFailure)
    onChange()
    status.reload()
  }
  const building = watch?.building
  return (
    <section class="panel project" aria-label={name}>
      <header>
        <h2>
          <a href={href("search", { project: name })}>{name}</a>
        </h2>
        <span class={`badge ${STATE_STYLES[state]}`}>{state.replace("_", " ")}</span>
        <span class="muted path">{root}</span>
        {(["Reindex", "Delete"] as const).map((action) => (
          <button key={action} type="button" onClick={() => ask(action)}>
            {action}
          </button>
        ))}
      </header>
      {building && (
        <p class="progress" role="status">
          {building.total > 0 ? <progress value={building.done} max={building.total} /> : <progress />}
          {building.phase}
          {building.total > 0 && ` ${number(building.done)} of ${counted(building.total, "file")}`}
        </p>
      )}
      {failure && <Failure error={failure} />}
      {watch?.failure && <Failure error={new Error(watch.failure)} />}
      <Loaded query={status}>{(data) => <Details project={project} status={data} />}</Loaded>
      {asking && <Confirmation action={asking} name={name} onAnswer={answer} />}
    </section>
  )
}

function Details({
  project: { watch, indexBytes },
  status,
}: {
  project: ProjectSummary
  status: Answer<"index_status">
}) {
  const { counts, updatedAt, total, skipped } = status
  if (!counts || !updatedAt) return null
  return (
    <>
      <Figures
        figures={{
          Files: number(counts.files),
          Lines: number(counts.lines),
          Symbols: number(counts.symbols),
          Edges: number(counts.edges),
          Index: bytes(indexBytes),
        }}
      />
      <p class="footnote">
        {freshnessOf(watch)}. Last changed {ago(Date.parse(updatedAt))}.
      </p>
      {total > 0 && (
        <details>
          <summary>{counted(total, "file")} not fully indexed</summary>
          <table>
            {skipped.map(({ file, state, reason }) => (
              <tr key={file}>
                <td class="path">{file}</td>
                <td class="muted">{`${state}: ${reason}`}</td>
              </tr>
            ))}
          </table>
          {total > skipped.length && <p class="footnote">And {number(total - skipped.length)} more.</p>}
        </details>
      )}
    </>
  )
}

function Confirmation({
  action,
  name,
  onAnswer,
}: {
  action: Action
  name: string
  onAnswer(confirmed: boolean): void
}) {
  const dialog = useRef<HTMLDialogElement>(null)
  useEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog ref={dialog} onClose={() => onAnswer(false)}>
      <h2>{`${action} ${name}?`}</h2>
      <p>{ACTIONS[action].effect}</p>
      <button type="button" onClick={() => onAnswer(false)}>
        Cancel
      </button>
      <button type="button" class={action === "Delete" ? "danger" : "primary"} onClick={() => onAnswer(true)}>
        {action}
      </button>
    </dialog>
  )
}

function freshnessOf(watch: Answer<"index_status">["watch"]): string {
  if (!watch) return "Not being watched: the next question catches it up"
  if (watch.mode === "inotify") return "Follows edits as they happen"
  return `Compared with the disk before answers${watch.reason ? ` (${watch.reason})` : ""}`
}
