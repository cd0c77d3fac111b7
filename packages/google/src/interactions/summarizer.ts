import type { SummaryReply } from "@contextfold/core";
import {
  asCount,
  callForSummary,
  carriedFields,
  type ModelSummaryRequest,
  recordsIn,
  type SummaryCollector,
  valueAt,
} from "@contextfold/core/adapter";
import type { Connection } from "../connection.ts";
import { failure } from "./errors.ts";
import { stream } from "./stream.ts";

export function summarizesView(request: unknown): boolean {
  const choice = valueAt(request, "generation_config", "tool_choice") ?? "auto";
  const fields = [["response_format"], ["background"], ["generation_config", "stop_sequences"]];
  const isFree =
    (choice === "auto" || choice === "none") && fields.every((path) => !valueAt(request, ...path));
  return isFree && !recordsIn(valueAt(request, "tools")).some(({ type }) => type === "mcp_server");
}

export function summarize(
  { client, route: { baseUrl, apiVersion, headers, query } }: Connection,
  asked: ModelSummaryRequest,
): Promise<SummaryReply> {
  const { model, prompt, maxOutput, request, signal } = asked;
  return callForSummary(asked, {
    carried: carriedFields(request, model === valueAt(request, "model")),
    own: {
      max_output_tokens: [{ generation_config: { max_output_tokens: maxOutput } }, {}],
      store: [{ store: false }, {}],
    },
    async send(fields, reply) {
      const answer = await client.interactions.create(
        {
          api_version: apiVersion,
          ...fields,
          model,
          input: prompt,
          ...asked.view,
          ...(asked.view && fields),
          automatic_continuation: false,
        },
        {
          signal,
          ...(baseUrl && { server_url: baseUrl }),
          headers: { ...asked.headers, ...headers },
          ...(query && { query }),
        },
      );
      read(
        Symbol.asyncIterator in answer ? await collect(answer as AsyncIterable<unknown>, reply) : answer,
        reply,
      );
    },
  });
}

async function collect(events: AsyncIterable<unknown>, reply: SummaryCollector): Promise<unknown> {
  let interaction: unknown;
  try {
    for await (const event of events) {
      interaction = stream.collect(interaction, event);
      if (failure(interaction)) break;
      reply.addReasoning(valueAt(event, "delta", "content"));
      reply.add(valueAt(event, "delta"));
    }
  } catch (error) {
    // This is how the SDK fails on an answer in plain JSON. The call is then made again without streaming.
    if (!(error instanceof TypeError && error.message.includes("asyncIterator"))) throw error;
  }
  return interaction;
}

function read(interaction: unknown, reply: SummaryCollector): void {
  const error = failure(interaction);
  if (error) throw error;
  const steps = [valueAt(interaction, "steps") ?? []].flat();
  reply.replace(steps.map((step) => valueAt(step, "type") === "model_output" && valueAt(step, "content")));
  const status = valueAt(interaction, "status");
  // An interaction that fails without an error was declined.
  reply.end(status === "failed" ? "refusal" : status);
  const count = (name: string): number => asCount(valueAt(interaction, "usage", `total_${name}_tokens`)) ?? 0;
  reply.count(count("input"), count("output") + count("thought"), count("cached"));
}
