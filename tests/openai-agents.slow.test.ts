import { startOpenAI } from "@contextfold/emulators";
import { withCompaction } from "@contextfold/openai";
import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from "@openai/agents";
import OpenAI from "openai";
import { expect, it } from "vitest";
import { z } from "zod";
import { TASK } from "./support/conversation.ts";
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
