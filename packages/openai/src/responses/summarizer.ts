import type { SummaryReply } from "@contextfold/core";
import {
  asCount,
  asString,
  callForSummary,
  carriedFields,
  eventsOf,
  type ModelSummaryRequest,
  recordsIn,
  type SummaryCollector,
  valueAt,
} from "@contextfold/core/adapter";
import type { Connection } from "../connection.ts";
import { failure } from "../errors.ts";
import type { ResponsesParams } from "../sdk-types.ts";
import { stream } from "./stream.ts";

/** The API rejects a smaller output allowance. */
const SMALLEST_ALLOWANCE = 16;
/** For a server that demands instructions. The caller's own would steer the summary, so they are tried last. */
const INSTRUCTIONS = "Do what the user's message asks.";

export function summarizesView({ tool_choice, text, tools, background }: ResponsesParams): boolean {
  const isFree =
    ["auto", "none"].includes(String(tool_choice ?? "auto")) && (text?.format?.type ?? "text") === "text";
  return isFree && !background && !recordsIn(tools).some(({ type }) => type === "mcp");
}

export function summarize(
  { client, account }: Connection,
  asked: ModelSummaryRequest,
): Promise<SummaryReply> {
  const { model, prompt, maxOutput, request, signal } = asked;
  const instructions = valueAt(request, "instructions");
  return callForSummary(asked, {
    carried: carriedFields(request, model === valueAt(request, "model")),
    own: {
      max_output_tokens: [{ max_output_tokens: Math.max(maxOutput, SMALLEST_ALLOWANCE) }, {}],
      store: [{ store: false }, {}],
      instructions: [{}, { instructions: INSTRUCTIONS }, ...(instructions ? [{ instructions }] : [])],
    },
    send(fields, reply) {
      const body: ResponsesParams = asked.view
        ? { ...asked.view, ...fields }
        : { ...fields, model, input: [{ role: "user", content: prompt }] };
      const options = { ...account, headers: { ...asked.headers, ...account.headers }, signal };
      const events = eventsOf(client.responses.create(body, options));
      return read(events, reply, body.max_output_tokens ?? Infinity);
    },
  });
}

async function read(events: AsyncIterable<unknown>, reply: SummaryCollector, cap: number): Promise<void> {
  const items: unknown[] = [];
  for await (const event of events) {
    const type = asString(valueAt(event, "type"));
    const response = type ? stream.collect(undefined, event) : event;
    const error = failure(response);
    if (error) throw error;
    if (type === "response.output_text.delta") reply.add(valueAt(event, "delta"));
    else reply.addReasoning(valueAt(event, "delta"));
    if (type === "response.output_text.done" && items.length === 0) reply.replace(valueAt(event, "text"));
    if (type === "response.output_item.done") items.push(valueAt(event, "item"));
    if (type?.startsWith("response.refusal")) reply.end("refusal");
    if (!response || stream.isOpening(event)) continue;

    // ChatGPT's backend leaves the output out of its last event, and other servers send it nowhere else.
    const output = [valueAt(response, "output") ?? []].flat();
    const content = answerIn(output.length > 0 ? output : items);
    reply.replace(content);
    if (content.some((part) => valueAt(part, "type") === "refusal")) reply.end("refusal");
    reply.end(valueAt(response, "incomplete_details", "reason"));
    reply.end(valueAt(response, "status") ?? type?.replace("response.", ""));
    const outputTokens = asCount(valueAt(response, "usage", "output_tokens")) ?? 0;
    reply.count(
      valueAt(response, "usage", "input_tokens"),
      outputTokens,
      valueAt(response, "usage", "input_tokens_details", "cached_tokens"),
    );
    // Compatible servers may report "completed" even when the reply was cut off at its output allowance.
    if (outputTokens >= cap) reply.end("length");
  }
}

/** The content of the messages, without the commentary that a model may write before its answer. */
function answerIn(output: readonly unknown[]): unknown[] {
  return output
    .filter((item) => valueAt(item, "type") === "message" && valueAt(item, "phase") !== "commentary")
    .flatMap((item) => valueAt(item, "content") ?? []);
}
