import { useEffect, useRef, useState } from "preact/hooks"
import type { Progress } from "../../../indexer/pipeline"
import type { ProjectSummary } from "../../../tools/list-projects"
import { type Answer, callTool, hasCode } from "../api"
import { Failure, Problem } from "../failure"
import { ago, bytes, counted, number } from "../format"
import { More, useLimit } from "../paging"
import { Figures } from "../panel"
import { Loaded, useQuery } from "../query"
import { href } from "../route"

const ACTIONS = {
  Reindex: {
    effect: "Its index is built again from scratch. Agents keep getting answers meanwhile.",
    run: (project: string) => callTool("queue_rebuild", { project }),
  },
  Delete: {
    effect: "Its index and its observed calls are deleted. Its files are not touched.",
    run: (project: string) => callTool("delete_project", { project }),
  },
}
type Action = keyof typeof ACTIONS

const CONDITIONS = {
  ready: { style: "good", advice: undefined },
  queued: { style: "busy", advice: undefined },
  building: { style: "busy", advice: undefined },
  "not indexed": { style: "", advice: "It has no index yet. Reindex builds one." },
  damaged: { style: "bad", advice: "Its index is damaged. Reindex builds a new one from your files." },
  "folder gone": { style: "bad", advice: "Its folder was moved or deleted. Put it back, or Delete this index." },
  failed: { style: "bad", advice: "The last indexing failed. Reindex tries again, and `cairn doctor` says more." },
}

function conditionOf({ state, missing, watch }: ProjectSummary, statusError: unknown): keyof typeof CONDITIONS {
  if (missing) return "folder gone"
  if (watch?.building) return watch.building.phase === "waiting" ? "queued" : "building"
  if (state === "corrupt" || hasCode(statusError, "index_corrupt")) return "damaged"
  if (watch?.failure) return "failed"
  return state === "ready" ? "ready" : "not indexed"
}

export function ProjectCard({ project, onChange }: { project: ProjectSummary; onChange(): void }) {
  const { name, root, state, indexBytes, watch } = project
  const [asking, ask] = useState<Action>()
  const [failure, setFailure] = useState<Error>()
  const [limit, raiseLimit] = useLimit(`skipped in ${name}`, 50)
  // Counting a large index takes a while, so it is done again only when the index has changed.
  const status = useQuery(
    (signal) => callTool("index_status", { project: name, passive: true, limit }, signal),
    [name, state, indexBytes, watch?.lastUpdate, limit],
    { everyMs: 30_000 },
  )
  useEffect(() => setFailure(undefined), [state])
  const answer = async (confirmed: boolean): Promise<void> => {
    ask(undefined)
    if (!confirmed || !asking) return
    setFailure(undefined)
    await ACTIONS[asking].run(name).catch(setFailure)
    onChange()
  }
  const condition = conditionOf(project, status.loading ? undefined : status.error)
  const { style, advice } = CONDITIONS[condition]
  const isExplained = condition !== "ready" && status.error !== undefined
  return (
    <section class="panel project" aria-label={name}>
      <header>
        <h2 title={name}>
          <a href={href("search", { project: name })}>{name}</a>
        </h2>
        <span class={`badge ${style}`}>{condition}</span>
        <button type="button" disabled={project.missing || state === "building"} onClick={() => ask("Reindex")}>
          Reindex
        </button>
        <button type="button" onClick={() => ask("Delete")}>
          Delete
        </button>
        <span class="muted path">{root}</span>
      </header>
      {watch?.building && <BuildProgress {...watch.building} />}
      {failure && <Failure error={failure} />}
      {advice && <Problem text={advice} detail={condition === "failed" ? watch?.failure : undefined} />}
      {!isExplained && (
        <Loaded query={status}>{(data) => <Details project={project} status={data} onMore={raiseLimit} />}</Loaded>
      )}
      {asking && <Confirmation action={asking} name={name} onAnswer={answer} />}
    </section>
  )
}

function BuildProgress({ phase, done, total }: Progress) {
  return (
    <p class="progress" role="status">
      {total > 0 ? <progress value={done} max={total} /> : <progress />}
      {phase === "waiting" ? "waiting for its turn" : phase}
      {total > 0 && ` ${number(done)} of ${counted(total, "file")}`}
    </p>
  )
}

interface DetailsProps {
  project: ProjectSummary
  status: Answer<"index_status">
  onMore(): void
}

function Details({ project: { watch, indexBytes, missing }, status, onMore }: DetailsProps) {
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
        {missing ? "Answers for the files as they last were" : freshnessOf(watch)}. Last changed{" "}
        {ago(Date.parse(updatedAt))}.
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
          <More shown={skipped.length} total={total} onMore={onMore} />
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
