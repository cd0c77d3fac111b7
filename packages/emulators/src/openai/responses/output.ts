import { asObject, type Json } from "../../json.ts";
import type { Output } from "../../model/generate.ts";
import type { Call } from "../../server/contract.ts";
import { newId } from "../../server/state.ts";
import { siblingId } from "./history.ts";
import { reasoningSeal } from "./items.ts";
import { namespaceOf } from "./tools.ts";

export const isCut = ({ stop }: Output): boolean => stop === "length" || stop === "window";

export function outputItems({ body }: Call, output: Output, prefix: string): Json[] {
  const { reasoning, reasoningTokens, text, calls, searches, stop } = output;
  const items: Json[] = [];
  const reasoningId = reasoning === undefined ? undefined : newId("rs_");
  if (reasoningId) {
    items.push({
      id: reasoningId,
      type: "reasoning",
      summary: asObject(body.reasoning).summary ? [{ type: "summary_text", text: reasoning }] : [],
      encrypted_content: reasoningSeal.close({ tokens: reasoningTokens, prefix }),
    });
  }
  for (const query of searches) {
    const action = { type: "search", query };
    items.push({ id: newId("ws_"), type: "web_search_call", status: "completed", action });
  }
  if (text || !(calls.length || isCut(output))) {
    const part =
      stop === "refusal"
        ? { type: "refusal", refusal: text || "I cannot help with that." }
        : { type: "output_text", text, annotations: [], logprobs: [] };
    const status = isCut(output) ? "incomplete" : "completed";
    items.push({
      id: siblingId("msg_", reasoningId),
      type: "message",
      role: "assistant",
      status,
      content: [part],
    });
  }
  for (const { id, name, input } of calls) {
    items.push({
      id: siblingId("fc_", reasoningId),
      type: "function_call",
      status: "completed",
      call_id: id,
      namespace: namespaceOf(body, name),
      name,
      arguments: JSON.stringify(input),
    });
  }
  return items;
}

export function usageOf(input: number, cached: number, output: number, reasoning = 0): Json {
  return {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cached, cache_write_tokens: 0 },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: reasoning },
    total_tokens: input + output,
  };
}
