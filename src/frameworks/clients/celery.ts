// Queueing a task runs its function, in a worker: `smoke.delay(…)`, or by its name, `send_task("tasks.smoke")`.
import { declared } from "../../ir/expr"
import { Flag, has } from "../../ir/facts"
import { symbolIn } from "../../resolve/values"
import type { Framework } from "../framework"

const QUEUES = /^(delay|delay_on_commit|apply_async|apply|s|si|signature|subtask)$/

const keyOf = (name: string): string => `celery ${name}`

export const celery: Framework = {
  name: "celery",
  languages: ["python"],
  hint: /celery|@\w+\.task\b|\.(?:delay|delay_on_commit|apply_async|si?|send_task)\(/,
  read(file) {
    const module = file.path.replace(/(\/__init__)?\.py$/, "").split("/")
    for (const [call, { index, name }] of file.annotations(/task$/)) {
      // Without a name of its own it has its module's, from whichever folder the worker is started in.
      const given = call.options.get("name")?.string
      const names = given ? [given] : module.map((_, at) => [...module.slice(at), name].join("."))
      for (const each of names) file.offer(keyOf(each), declared(index))
    }
  },
  link({ context, uses, offered, calls }) {
    for (const occurrence of new Set(uses.map((use) => use.occurrence))) {
      const { name, target, literals } = occurrence
      const named = /^(send_task|signature)$/.test(name) ? literals?.[0]?.values[0] : undefined
      if (named)
        calls(
          occurrence,
          offered(keyOf(named)).flatMap((task) => symbolIn(task) ?? []),
        )
      if (!QUEUES.test(name) || target.k !== "call" || target.of.k !== "member") continue
      const task = symbolIn(context.find(context.file, target.of.of, "value"))
      if (task?.decl.kind === "function" && has(task.decl, Flag.decorated)) calls(occurrence, [task])
    }
  },
}
