import { startOpenAI } from "@contextfold/emulators";
import { recallTool, withCompaction } from "@contextfold/openai";
import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from "@openai/agents";
import OpenAI from "openai";
import { expect, it } from "vitest";
import { z } from "zod";
import { TASK } from "./support/conversation.ts";
import { expectRecallInLoops, MAX_STEPS, READ } from "./support/recalling-loop.ts";
import { prose } from "./support/text.ts";

const WINDOW = 3000;

setTracingDisabled(true);

it.each([
  ["Responses", 300, { useResponses: true, stream: false }],
  ["Responses, streamed", 40, { useResponses: true, stream: true }],
  ["Chat Completions", 40, { useResponses: false, stream: false }],
])(
  "keeps an agent of @openai/agents going on %s for %i steps",
  async (_, steps, { useResponses, stream }) => {
    const seen = { turns: 0, withoutTask: 0 };
    const model = ({ tools, messages }) => {
      if (tools.length === 0) return undefined;
      if (!messages.some(({ text }) => text === TASK)) seen.withoutTask++;
      if (++seen.turns === steps) return { text: "All jobs are moved." };
      return { calls: [{ name: "read", input: { page: seen.turns } }], reasoning: "There may be more." };
    };
    await using emulator = await startOpenAI({ window: WINDOW, model, log: 0 });
    const events = [];
    const openAIClient = withCompaction(new OpenAI({ baseURL: emulator.url, apiKey: "none" }), {
      window: WINDOW,
      onEvent: (event) => events.push(event),
    });
    const agent = new Agent({
      name: "mover",
      model: "gpt-6-luna",
      instructions: "Be exact.",
      modelSettings: { maxTokens: 300, reasoning: { effort: "low" } },
      tools: [
        tool({
          name: "read",
          description: "Reads a page.",
          parameters: z.object({ page: z.number() }),
          execute: ({ page }) => prose(60 + 30 * (page % 4), page),
        }),
      ],
    });

    const runner = new Runner({
      modelProvider: new OpenAIProvider({ openAIClient, useResponses }),
      tracingDisabled: true,
    });
    const result = await runner.run(agent, TASK, { maxTurns: steps, stream });
    await result.completed;

    expect(result.finalOutput).toBe("All jobs are moved.");
    expect(seen).toEqual({ turns: steps, withoutTask: 0 });
    expect(emulator.exchanges.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
    expect(events.filter(({ type }) => type === "warning")).toEqual([]);
    const summaries = events.filter(({ report }) => report?.compaction.strategy === "head-summarize");
    expect(summaries.length).toBeGreaterThan(steps / 40);
    expect(result.history.filter(({ type }) => type === "function_call_result")).toHaveLength(steps - 1);
  },
);

it.each([
  [true, false],
  [true, true],
  [false, false],
  [false, true],
])(
  "answers recall from the agent's own conversation, on Responses: %s, streamed: %s",
  (useResponses, stream) =>
    expectRecallInLoops(startOpenAI, (connection, options) => {
      const openAIClient = withCompaction(new OpenAI(connection), options);
      const modelProvider = new OpenAIProvider({ openAIClient, useResponses });
      const runner = new Runner({ modelProvider, tracingDisabled: true });
      const agent = new Agent({
        name: "reader",
        model: "gpt-6-luna",
        modelSettings: { maxTokens: 300 },
        tools: [
          tool({
            ...READ,
            parameters: z.object({ page: z.number() }),
            execute: (input, { context }) => context.read(input),
          }),
          tool(recallTool.agents),
        ],
      });
      return async (task, read) => {
        const result = await runner.run(agent, task, { maxTurns: MAX_STEPS, stream, context: { read } });
        await result.completed;
        return result.finalOutput;
      };
    }),
);

it("tells the model to go on without recall when the client is not wrapped", async () => {
  const model = ({ messages }) =>
    messages.at(-1).role === "tool"
      ? { text: messages.at(-1).text }
      : { calls: [{ name: "recall", input: { query: "Hi" } }] };
  await using emulator = await startOpenAI({ model });
  const openAIClient = new OpenAI({ baseURL: emulator.url, apiKey: "none" });
  const runner = new Runner({ modelProvider: new OpenAIProvider({ openAIClient }), tracingDisabled: true });
  const agent = new Agent({ name: "reader", model: "gpt-6-luna", tools: [tool(recallTool.agents)] });
  expect((await runner.run(agent, "Hi.")).finalOutput).toMatch(/go on without it.*withCompaction/);
});
