// Queueing a task runs its function, in a worker: `smoke.delay(…)`, or by its name, `send_task("tasks.smoke")`.
import { declared, type Expr, literalType } from "../../ir/expr"
import { Flag, has } from "../../ir/facts"
import type { Occurrence } from "../../ir/occurrence"
import type { Context } from "../../resolve/context"
import { type Sym, symbolIn, typeName } from "../../resolve/values"
import type { Framework } from "../framework"
import { pathOf } from "../http/constants"

const QUEUES = /^(delay|delay_on_commit|apply_async|apply|s|si|signature|subtask|map|starmap|chunks)$/

const keyOf = (name: string): string => `celery ${name}`

export const celery: Framework = {
  name: "celery",
  languages: ["python"],
  hint: /celery|CELERY|@\w+\.task\b|\.(?:delay|delay_on_commit|apply_async|si?|send_task)\(/,
  read(file) {
    const module = file.path.replace(/(\/__init__)?\.py$/, "").split("/")
    for (const [call, { index, name }] of file.annotations(/task$/)) {
      // Without a name of its own it has its module's, from whichever folder the worker is started in.
      const given = call.options.get("name")?.string
      const names = given ? [given] : module.map((_, at) => [...module.slice(at), name].join("."))
      for (const each of names) file.offer(keyOf(each), declared(index))
    }
    for (const { value } of file.assignments.filter(({ name }) => /beat_schedule$/i.test(name))) {
      for (const { entries } of value.entries?.values() ?? []) {
        const task = entries?.get("task")
        if (task?.string) file.use(task, -1, "read", literalType(keyOf(task.string)))
      }
    }
  },
  link({ context, uses, offered, calls }) {
    for (const occurrence of new Set(uses.map((use) => use.occurrence))) {
      const { name, target } = occurrence
      const key = keyAskedBy(context, occurrence)
      if (key)
        calls(
          occurrence,
          offered(key).flatMap((task) => symbolIn(task) ?? []),
        )
      const isQueued = QUEUES.test(name) && target.k === "call" && target.of.k === "member"
      const task = isQueued && "of" in target.of ? taskIn(context, target.of.of) : undefined
      if (task) calls(occurrence, [task])
    }
  },
}

function keyAskedBy(context: Context, { name, target, literals }: Occurrence): string | undefined {
  if (target.k === "builtin" && target.name.startsWith(`"${keyOf("")}`)) return target.name.slice(1, -1)
  if (!/^(send_task|signature)$/.test(name) || target.k !== "call") return undefined
  const written = literals?.find(({ key }) => key === 0 || key === "name")?.values[0]
  return keyOf(written ?? pathOf(context, context.file, target.items.slice(0, 1)))
}

/** A decorated function, or the `run` of a subclass of `Task`. */
function taskIn(context: Context, expr: Expr): Sym | undefined {
  const found = context.find(context.file, expr, "value")
  const named = symbolIn(found)
  if (named?.decl.kind === "function") return has(named.decl, Flag.decorated) ? named : undefined
  const value = context.valueOf(found)
  const isTask = value.k === "instance" && context.lineage(value).some((base) => typeName(base) === "Task")
  return isTask ? symbolIn(context.member(value, "run", "call")) : undefined
}
