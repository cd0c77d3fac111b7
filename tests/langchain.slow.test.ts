import { startAnthropic, startOpenAI } from "@contextfold/emulators";
import { compactingFetch } from "@contextfold/proxy";
import { ChatAnthropic } from "@langchain/anthropic";
import { BaseLanguageModel } from "@langchain/core/language_models/base";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { describe, expect, it, vi } from "vitest";
import { READ } from "./support/recalling-loop.ts";
import { prose } from "./support/text.ts";

// When it streams, LangChain counts tokens with a vocabulary that it would download.
vi.spyOn(BaseLanguageModel.prototype, "getNumTokens").mockResolvedValue(0);

const [WINDOW, PAGES, TASK] = [6000, 40, "Read every page of the report."];
const common = { apiKey: "none", maxTokens: 500, maxRetries: 0 };
const openai = (more) => (baseURL, fetch, streaming) =>
  new ChatOpenAI({ ...common, ...more, model: "gpt-5.5", streaming, configuration: { baseURL, fetch } });

describe.each([
  ["ChatOpenAI", startOpenAI, openai({ useResponsesApi: false })],
  ["ChatOpenAI on Responses", startOpenAI, openai({ useResponsesApi: true })],
  [
    "ChatAnthropic",
    startAnthropic,
    (anthropicApiUrl, fetch, streaming) =>
      new ChatAnthropic({
        ...common,
        model: "claude-sonnet-5-5",
        streaming,
        anthropicApiUrl,
        clientOptions: { fetch },
      }),
  ],
])("createAgent on %s", (_, start, modelWith) => {
  it.each([false, true])("finishes a loop of several windows, streamed: %s", async (streaming) => {
    const hasTask = [];
    await using emulator = await start({
      window: WINDOW,
      model({ tools, messages }) {
        if (tools.length === 0) return undefined;
        const page = hasTask.push(messages.some(({ text }) => text === TASK));
        return page > PAGES ? { text: "Done." } : { calls: [{ name: "read", input: { page } }] };
      },
    });
    const summaries = [];
    const onEvent = (event) => event.type === "end" && summaries.push(event.report.compaction.summary);
    const read = tool(({ page }) => prose(500, page), { ...READ, schema: READ.parameters });
    const model = modelWith(emulator.url, compactingFetch({ window: WINDOW, onEvent }), streaming);

    const { messages } = await createAgent({ model, tools: [read] }).invoke(
      { messages: [{ role: "user", content: TASK }] },
      { recursionLimit: 200 },
    );
    expect([messages.length, messages.at(-1).text]).toEqual([2 * PAGES + 2, "Done."]);
    expect(hasTask).toEqual(Array(PAGES + 1).fill(true));
    expect(summaries).toContainEqual(expect.any(String));
    expect(emulator.exchanges.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
  });
});
