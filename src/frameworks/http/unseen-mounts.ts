// A router that no known code mounts is either an application, or mounted by code that was not understood, such as
// `for (const file of files) app.use("/api", require(file))`. This gathers the signs of the second.
import { type Expr, Op } from "../../ir/expr"
import type { Router } from "../../ir/wiring"
import type { Context } from "../../resolve/context"
import { SCRIPTS } from "../framework"
import { applicationOf, holderOf } from "./holders"
import { UNKNOWN_PART } from "./paths"

export type Made = Router & { k: "made" }

/** A mount, or a hand-over to a function, of something that could not be named. */
export interface BlindTie<Node> {
  parent: Node
  prefix: string
}

export class UnseenMounts<Node> {
  /** The frameworks of which the project makes an application that is nothing else. */
  private readonly applications = new Set<string>()
  private readonly mounts = new Map<string, BlindTie<Node>[]>()
  private readonly handOvers = new Map<string, BlindTie<Node>[]>()

  addMade({ framework, isPart }: Made): void {
    if (!isPart) this.applications.add(framework)
  }

  addTie(context: Context, child: Router, tie: BlindTie<Node>): void {
    if (isBlindMount(context, child, tie.prefix)) this.mounts.getOrInsert(areaOf(context), []).push(tie)
    if (isBlindHandOver(context, child)) this.handOvers.getOrInsert(areaOf(context), []).push(tie)
  }

  /** Where there is an application, a part is served through it or not at all. */
  needsMount({ framework, isPart }: Made): boolean {
    return isPart && this.applications.has(framework)
  }

  mountsNear(context: Context): BlindTie<Node>[] | undefined {
    return this.mounts.get(areaOf(context))
  }

  handOversNear(context: Context): BlindTie<Node>[] | undefined {
    return this.handOvers.get(areaOf(context))
  }
}

/** A loader finds only routers of its own application and language. */
function areaOf(context: Context): string {
  const { language } = context.file.surface
  return `${SCRIPTS.includes(language) ? "script" : language} ${applicationOf(context)}`
}

/** A loop's variable, or what has no declaration under an unknown prefix. */
function isBlindMount(context: Context, child: Router, prefix: string): boolean {
  const isUnknown = prefix.includes(UNKNOWN_PART)
  if (child.k === "parameter") return isUnknown && child.pathAt < 0 && child.of.k === "decl"
  if (child.k !== "named" || child.of.k === "unknown") return false
  return (isUnknown || isFromList(child.of)) && !holderOf(context, child.of)
}

/** A call of what is neither declared nor a library's, as in `require(file)(router)`. */
function isBlindHandOver(context: Context, child: Router): boolean {
  if (child.k !== "parameter" || child.pathAt >= 0 || holderOf(context, child.of)) return false
  return child.of.k === "call" || context.find(context.file, child.of, "call").k !== "external"
}

const isFromList = (expr: Expr): boolean => expr.k === "member" && (expr.name === Op.element || isFromList(expr.of))
