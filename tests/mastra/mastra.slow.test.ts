import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { compactionMiddleware, recallTool } from "@contextfold/ai-sdk";
import { startAnthropic, startOpenAI } from "@contextfold/emulators";
import { jsonSchema, wrapLanguageModel } from "ai";
import { it } from "vitest";
import { expectRecallInLoops, MAX_STEPS, READ } from "../support/recalling-loop.ts";

process.env.MASTRA_TELEMETRY_DISABLED = "1";
const { Agent } = await import("@mastra/core/agent");

// Mastra rewrites the schemas of tools in another way for each provider.
const APIS = {
  anthropic: [
    startAnthropic,
    (connection) =>
      createAnthropic({ ...connection, baseURL: `${connection.baseURL}/v1` })("claude-sonnet-5-5"),
  ],
  responses: [startOpenAI, (connection) => createOpenAI(connection)("gpt-6-luna")],
  chat: [startOpenAI, (connection) => createOpenAI(connection).chat("gpt-4o")],
};

it.each(Object.keys(APIS).flatMap((api) => ["generate", "stream"].map((call) => [api, call])))(
  "answers recall from a Mastra agent's own conversation, on %s in %s",
  (api, call) => {
    const [start, connect] = APIS[api];
    return expectRecallInLoops(start, (connection, options) => {
      const model = wrapLanguageModel({
        model: connect(connection),
        middleware: compactionMiddleware(options),
      });
      return async (task, execute) => {
        const read = { description: READ.description, inputSchema: jsonSchema(READ.parameters), execute };
        const tools = { read, recall: { ...recallTool, id: "recall" } };
        const agent = new Agent({ id: "reader", name: "Reader", instructions: "Be exact.", model, tools });
        const settings = {
          maxSteps: MAX_STEPS,
          modelSettings: { maxOutputTokens: 300 },
          providerOptions: { openai: { store: false } },
        };
        return (await agent[call](task, settings)).text;
      };
    });
  },
);
