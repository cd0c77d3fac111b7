import type { SummaryReply } from "@contextfold/core";
import { type ModelSummaryRequest, valueAt } from "@contextfold/core/adapter";
import type { Connection } from "../connection.ts";
import { failure } from "../errors.ts";
import { stream } from "./stream.ts";

/** The API rejects a smaller output allowance. */
const SMALLEST_ALLOWANCE = 16;

export async function summarize(
  { client, account }: Connection,
  { model, prompt, maxOutput, params, signal, onText }: ModelSummaryRequest,
): Promise<SummaryReply> {
  const body = { max_output_tokens: Math.max(maxOutput, SMALLEST_ALLOWANCE), store: false, ...params };
  const events = await client.responses.create(
    { ...body, model, input: [{ role: "user", content: prompt }], stream: true },
    { ...account, signal },
  );

  const reply: SummaryReply = { text: "", stop: "cut-off" };
  let hasRefused = false;
  for await (const event of events) {
    const response = stream.collect(undefined, event);
    const error = failure(response);
    if (error) throw error;
    if ("delta" in event && typeof event.delta === "string") onText(event.delta);
    if (event.type === "response.output_text.delta") reply.text += event.delta;
    hasRefused ||=
      event.type.startsWith("response.refusal") ||
      valueAt(response, "incomplete_details", "reason") === "content_filter";
    if (event.type !== "response.completed") continue;
    const { usage } = event.response;
    reply.usage = usage ? { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens } : undefined;
    // Compatible servers may report "completed" even when the reply was cut off at its output allowance.
    if ((usage?.output_tokens ?? 0) < body.max_output_tokens) reply.stop = "complete";
  }
  return hasRefused ? { ...reply, stop: "refusal" } : reply;
}
