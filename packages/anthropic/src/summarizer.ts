import type Anthropic from "@anthropic-ai/sdk";
import type { SummaryReply } from "@contextfold/core";
import {
  callForSummary,
  carriedFields,
  eventsOf,
  type ModelSummaryRequest,
  type SummaryCollector,
  valueAt,
} from "@contextfold/core/adapter";
import type { Connection } from "./connection.ts";
import { stream } from "./stream.ts";
import { promptTokens } from "./usage.ts";

export function summarizesView(request: unknown): boolean {
  const isForced = ["any", "tool"].includes(String(valueAt(request, "tool_choice", "type")));
  const fields = [
    ["output_config", "format"],
    ["output_format"],
    ["stop_sequences"],
    ["mcp_servers"],
    ["container"],
  ];
  return !isForced && fields.every((path) => !valueAt(request, ...path));
}

export function summarize(
  { client, account }: Connection,
  asked: ModelSummaryRequest,
): Promise<SummaryReply> {
  const { model, prompt, maxOutput, request, signal } = asked;
  return callForSummary(asked, {
    // All of `betas` is carried, as its header is on a wrapped client. Fields such as `billing_policy` need theirs.
    carried: carriedFields(request, model === valueAt(request, "model")),
    own: { max_tokens: [{ max_tokens: maxOutput }] },
    send(fields, reply) {
      const body = asked.view
        ? { ...asked.view, ...fields }
        : { ...fields, model, messages: [{ role: "user", content: prompt }] };
      // Without a timeout, the SDK refuses a large cap in a call that is not streamed.
      const options = {
        ...account,
        headers: { ...asked.headers, ...account.headers },
        signal,
        ...(fields.stream === false && { timeout: client.timeout }),
      };
      return read(
        eventsOf(client.beta.messages.create(body as Anthropic.Beta.MessageCreateParams, options)),
        reply,
      );
    },
  });
}

async function read(events: AsyncIterable<unknown>, reply: SummaryCollector): Promise<void> {
  let message: unknown;
  let isThinking = false;
  for await (const event of events) {
    if (valueAt(event, "error")) throw event;
    const whole = valueAt(event, "content");
    message = whole ? event : stream.collect(message, event);
    const block = valueAt(event, "content_block");
    if (block) isThinking = valueAt(block, "type") === "thinking";
    // A compatible server may put text in the events that open a message or a block.
    const content = whole ?? valueAt(event, "message", "content") ?? block ?? valueAt(event, "delta");
    if (isThinking && valueAt(event, "index") !== undefined) reply.addReasoning(content);
    else reply.add(content);
    if (valueAt(event, "type") === "content_block_stop") isThinking = false;
    reply.end(valueAt(message, "stop_reason") ?? valueAt(event, "message", "stop_reason"));
  }
  reply.count(
    promptTokens(valueAt(message, "usage")),
    valueAt(message, "usage", "output_tokens"),
    valueAt(message, "usage", "cache_read_input_tokens"),
  );
}
