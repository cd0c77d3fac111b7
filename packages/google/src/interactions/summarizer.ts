import type { SummaryReply } from "@contextfold/core";
import { asCount, type ModelSummaryRequest, valueAt } from "@contextfold/core/adapter";
import type { Connection } from "../connection.ts";
import { failure } from "./errors.ts";
import { stream } from "./stream.ts";

/** An interaction that fails without an error was declined. */
const STOPS = new Map<unknown, SummaryReply["stop"]>([
  ["completed", "complete"],
  ["failed", "refusal"],
]);

export async function summarize(
  { client, route: { baseUrl, apiVersion, headers, query } }: Connection,
  { model, prompt, maxOutput, params, signal, onText }: ModelSummaryRequest,
): Promise<SummaryReply> {
  const events = await client.interactions.create(
    {
      store: false,
      api_version: apiVersion,
      ...params,
      generation_config: { max_output_tokens: maxOutput, ...Object(valueAt(params, "generation_config")) },
      model,
      input: prompt,
      automatic_continuation: false,
      stream: true,
    },
    { signal, ...(baseUrl && { server_url: baseUrl }), ...(headers && { headers }), ...(query && { query }) },
  );

  let reply: unknown;
  for await (const event of events) {
    reply = stream.collect(reply, event);
    const error = failure(reply);
    if (error) throw error;
    const delta = valueAt(event, "delta");
    const text = valueAt(delta, "text") ?? valueAt(delta, "content", "text");
    if (typeof text === "string") onText(text);
  }

  const count = (name: string): number => asCount(valueAt(reply, "usage", `total_${name}_tokens`)) ?? 0;
  const usage = { inputTokens: count("input"), outputTokens: count("output") + count("thought") };
  return {
    text: listAt(reply, "steps")
      .flatMap((step) => (valueAt(step, "type") === "model_output" ? listAt(step, "content") : []))
      .map((content) => valueAt(content, "text") ?? "")
      .join(""),
    stop: STOPS.get(valueAt(reply, "status")) ?? "cut-off",
    usage: usage.inputTokens > 0 ? usage : undefined,
  };
}

function listAt(value: unknown, name: string): unknown[] {
  return [valueAt(value, name) ?? []].flat();
}
