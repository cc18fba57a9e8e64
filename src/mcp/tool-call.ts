import type { CallToolResult, RequestId } from "@modelcontextprotocol/sdk/types.js"
import { callTool } from "../tools/call"
import type { Context } from "../tools/define"
import type { Cancellable } from "./cancellation"
import { Meta } from "./wire"

export async function resultOfCall(
  { host, caller }: Context,
  calls: Cancellable,
  id: RequestId,
  params: { name: string; arguments?: Record<string, unknown> },
): Promise<CallToolResult> {
  const answer = await calls.run(id, (cancelled) => {
    const signal = AbortSignal.any([caller.signal, cancelled])
    return callTool({ host, caller: { ...caller, signal } }, params.name, params.arguments)
  })
  return {
    content: [{ type: "text", text: answer.text }],
    ...(answer.error && { isError: true, _meta: { [Meta.error]: answer.error } }),
    ...(answer.empty && { _meta: { [Meta.empty]: true } }),
  }
}
