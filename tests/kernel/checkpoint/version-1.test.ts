// The first release wrote version-1.json. Never regenerate it. One of its tool calls has an argument named like a
// cache marker, which that release left out of its keys.
import { recallTool } from "@contextfold/anthropic";
import { expect, it } from "vitest";
import { recorder, setUp } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";
import stored from "./version-1.json" with { type: "json" };

async function prepareWith(checkpoints, more = {}) {
  const store = {
    find: async (keys) => checkpoints[keys.findLast((key) => key in checkpoints)],
    put: async (checkpoint) => checkpoint,
    getSummary: async (key) => stored.summaries[key],
    setSummary: async () => {},
  };
  const { summarizer, prompts } = recorder();
  const { compactor } = setUp(messages, {
    window: 2400,
    prune: false,
    summary: { chunkTokens: 500 },
    store,
    summarizer,
  });
  return { ...(await compactor.prepare({ ...stored.request, ...more })), prompts };
}

it("finds a checkpoint of the first release, and gives the same view", async () => {
  const { request, report } = await prepareWith(stored.checkpoints);
  expect(JSON.stringify(request)).toBe(JSON.stringify(stored.view));
  expect(report).toMatchObject({ compacted: false, warnings: [] });
});

it.each(["recall", "history_recall"])("gives that view too when the request offers %s", async (name) => {
  const { request } = await prepareWith(stored.checkpoints, { tools: [{ ...recallTool, name }] });
  expect(request.messages).toEqual(stored.view.messages);
});

it("reuses the first release's summaries of chunks and merges", async () => {
  const { report, prompts } = await prepareWith({});
  expect(report.compaction.strategy).toBe("head-summarize");
  expect(prompts.filter((prompt) => prompt.includes("§ result of"))).toEqual([]);
  expect(prompts.length).toBeLessThanOrEqual(1);
});
