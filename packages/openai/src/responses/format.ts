import { asCount, asString, expectItem, type Format, modelFacts, valueAt } from "@contextfold/core/adapter";
import { cacheLifetime } from "../cache.ts";
import { CACHE_MARKERS, contentParts } from "../content.ts";
import { tariffOf } from "../media.ts";
import { editItem, failedOutput } from "./edits.ts";
import { CLIENT_CALLS, describeItem, isMessage } from "./parts.ts";
import { deferredIn, withoutDeferred } from "./tools.ts";

/** Any entry of `input`: a message, a call, its output, reasoning and so on. */
export interface ResponsesItem {
  type?: string | null | undefined;
  role?: string | undefined;
  id?: string | null | undefined;
  content?: unknown;
}

/** The members of a Responses request that are read. The SDK's parameter types all fit it. */
export interface ResponsesRequest {
  input?: string | readonly ResponsesItem[] | null | undefined;
  model?: string | null | undefined;
  max_output_tokens?: number | null | undefined;
  instructions?: unknown;
  tools?: unknown;
  text?: unknown;
  reasoning?: unknown;
  previous_response_id?: unknown;
  conversation?: unknown;
  store?: boolean | null | undefined;
}

export const format: Format<ResponsesRequest, ResponsesItem> = {
  name: "openai-responses",
  cacheMarkers: CACHE_MARKERS,

  read(request) {
    const input = request.input ?? [];
    if (typeof input !== "string" && !Array.isArray(input)) throw new Error("input must be text or a list");
    const other = request.input === undefined && ["messages", "contents"].find((name) => name in request);
    if (other) throw new Error(`it has ${other} in place of input`);
    return {
      items: typeof input === "string" ? [{ role: "user", content: input }] : input,
      preamble: [
        request.instructions,
        withoutDeferred(request.tools),
        valueAt(request.text, "format", "schema"),
      ],
      deferredTools: deferredIn(request.tools),
      model: asString(request.model),
      maxOutput: asCount(request.max_output_tokens),
      remote: Boolean(request.previous_response_id || request.conversation),
      tariff: tariffOf(request.model),
      groupsReasoning: true,
      forgetsReasoning: forgetsReasoning(request),
    };
  },

  write: (request, input) => ({ ...request, input }),

  cacheLifetime,

  limitOutput: (request, tokens) => ({ ...request, max_output_tokens: tokens }),

  describe: (item, tariff) => describeItem(expectItem(item, "an item", "openai-responses"), tariff),

  canonical: (item) =>
    isMessage(item)
      ? {
          ...item,
          type: undefined,
          content: contentParts(item.content, item.role === "assistant" ? "output_text" : "input_text"),
        }
      : item,

  edit: (item, edits) => editItem({ ...item }, edits),

  message: (role, content) => ({ type: "message", role, content }),

  failedResult: (call, text, caller) => failedOutput(caller.type, call.id, text),

  // An item's id ties it to the reasoning of its response, so the id is removed too. A hosted tool's call
  // cannot be sent without its id.
  stripReasoning(item) {
    const { id, ...rest } = item;
    if (item.type === "reasoning") return undefined;
    if (!id) return item;
    if (isMessage(item)) return { type: "message", ...rest };
    if (CLIENT_CALLS.has(item.type)) return rest;
    return item.type?.endsWith("_call") && !("call_id" in item) ? undefined : item;
  },

  // An interrupted response leaves reasoning without the item that has to follow it.
  arrange: (round) => round.slice(0, round.findLastIndex(({ type }) => type !== "reasoning") + 1),
};

function forgetsReasoning({ reasoning, model }: ResponsesRequest): boolean {
  const context = valueAt(reasoning, "context");
  if (context === "current_turn" || context === "all_turns") return context === "current_turn";
  return modelFacts(model).forgetsReasoning ?? true;
}
