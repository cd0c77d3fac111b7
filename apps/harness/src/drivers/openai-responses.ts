import { parseStructure, valueAt } from "@contextfold/core/adapter";
import { compact, openaiResponses, withCompaction } from "@contextfold/openai";
import type OpenAI from "openai";
import type { ResponseCreateParamsBase as Request } from "openai/resources/responses/responses";
import { responsesProtocol } from "../protocols/openai.ts";
import type { Driver } from "./driver.ts";
import { openaiClient } from "./openai-chat.ts";

type Item = OpenAI.Responses.ResponseInputItem;

export const responsesDriver: Driver<OpenAI, Request, Item> = {
  api: "openai-responses",
  protocol: responsesProtocol,
  client: openaiClient,
  provider: openaiResponses,
  wrapper: { withCompaction, compact },

  request: ({ model, system, items, maxOutput, tools, mustCallTool, reasoning }) => ({
    model,
    instructions: system,
    input: items,
    max_output_tokens: maxOutput,
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", strict: false, ...tool })) }),
    ...(mustCallTool && { tool_choice: "required" }),
    ...(reasoning && { reasoning: { effort: "medium" } }),
  }),

  user: (text, png) => [
    {
      type: "message",
      role: "user",
      content: png
        ? [
            { type: "input_image", image_url: `data:image/png;base64,${png}`, detail: "auto" },
            { type: "input_text", text },
          ]
        : text,
    },
  ],

  assistant: (turn) =>
    typeof turn === "string"
      ? [{ type: "message", role: "assistant", content: turn }]
      : turn.map(({ id = "", name, input }) => ({
          type: "function_call",
          call_id: id,
          name,
          arguments: JSON.stringify(input),
        })),

  results: (results) =>
    results.map(({ call, text }) => ({ type: "function_call_output", call_id: call.id ?? "", output: text })),

  call: (client, request, { stream, ...options }) => client.responses.create({ ...request, stream }, options),

  async compactsNatively(client, { model = null, input = null }) {
    const { output } = await client.responses.compact({ model, input });
    return output.some(({ type }) => type === "compaction");
  },

  assemble: (events) => events.map((event) => valueAt(event, "response")).findLast(Boolean),

  itemsOf({ output, error }: OpenAI.Responses.Response) {
    if (error) throw new Error(`The response failed: ${error.message}`, { cause: error });
    // A reply that ran out of room while reasoning cannot be replayed.
    return output.at(-1)?.type === "reasoning" ? [] : (output as Item[]);
  },

  callsIn: (items) =>
    items.flatMap((item) =>
      item.type === "function_call"
        ? { id: item.call_id, name: item.name, input: { ...parseStructure(item.arguments) } }
        : [],
    ),
};
