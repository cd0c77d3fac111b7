import type { SummaryReply } from "@contextfold/core";
import { asCount, type ModelSummaryRequest, valueAt } from "@contextfold/core/adapter";
import type { Connection } from "./connection.ts";
import { stream } from "./stream.ts";
import { promptTokens } from "./usage.ts";

export async function summarize(
  { client, account }: Connection,
  { model, prompt, maxOutput, params, signal, onText }: ModelSummaryRequest,
): Promise<SummaryReply> {
  const events = await client.beta.messages.create(
    { max_tokens: maxOutput, ...params, model, messages: [{ role: "user", content: prompt }], stream: true },
    { ...account, signal },
  );
  let text = "";
  let reply: unknown;
  for await (const event of events) {
    reply = stream.collect(reply, event);
    if (event.type !== "content_block_delta") continue;
    if (event.delta.type === "thinking_delta") onText(event.delta.thinking);
    if (event.delta.type !== "text_delta") continue;
    text += event.delta.text;
    onText(event.delta.text);
  }

  const reason = valueAt(reply, "stop_reason");
  const inputTokens = promptTokens(valueAt(reply, "usage"));
  const outputTokens = asCount(valueAt(reply, "usage", "output_tokens")) ?? 0;
  return {
    text,
    stop:
      reason === "end_turn" || reason === "stop_sequence"
        ? "complete"
        : reason === "refusal"
          ? "refusal"
          : "cut-off",
    usage: inputTokens === undefined ? undefined : { inputTokens, outputTokens },
  };
}
