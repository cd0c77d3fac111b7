import { expect, it, onTestFinished } from "vitest";
import { readLines, withData } from "../../../tests/support/data.ts";
import { startAnthropic, startGemini, startOpenAI } from "../src/index.ts";

const FILES = {
  anthropic: startAnthropic,
  "anthropic-compaction-large": startAnthropic,
  "openai-chat": startOpenAI,
  "openai-responses": startOpenAI,
  gemini: startGemini,
};

/** Whether a request names a response, conversation, thread, cache or item that only the provider holds. */
function needsServerState(request) {
  const fields = ["previous_response_id", "conversation", "previous_interaction_id", "cachedContent"];
  const byId = (item) =>
    item.type === "item_reference" || (item.type === "reasoning" && !item.encrypted_content);
  return (
    fields.some((field) => request[field]) ||
    request.thread?.type === "continue" ||
    (Array.isArray(request.input) && request.input.some(byId))
  );
}

const ABOUT_HISTORY =
  /tool_use|tool_result|tool_call|tool (call|output)|without its required|function (call|response)|signature/i;

async function replay(file, chosen) {
  const emulator = await FILES[file]({ window: 1_000_000 });
  onTestFinished(() => emulator.close());
  const results = [];
  for (const recorded of readLines(`exchanges/${file}.jsonl`).filter(chosen)) {
    const url = new URL(recorded.path, emulator.url);
    const response = await fetch(url, { method: "POST", body: JSON.stringify(recorded.request) });
    results.push({ recorded, text: await response.text(), exchange: emulator.exchanges.at(-1) });
  }
  return results;
}

withData(() => {
  it.each(Object.keys(FILES))(
    "accepts every self-contained request that was accepted in %s",
    async (file) => {
      const results = await replay(
        file,
        ({ status, request }) => status === 200 && !needsServerState(request),
      );
      const refused = results.filter(({ exchange }) => exchange.status !== 200);
      expect(refused.map(({ recorded, text }) => `${recorded.id}: ${text}`)).toEqual([]);
      expect(results.length).toBeGreaterThan(readLines(`exchanges/${file}.jsonl`).length * 0.75);
    },
  );

  it("refuses, in the provider's words, the requests that were refused for a broken history or chain", async () => {
    const broken = ({ status, response }) =>
      status === 400 &&
      (ABOUT_HISTORY.test(response.error.message) || response.error.param === "previous_response_id");
    const results = [];
    for (const file of Object.keys(FILES)) results.push(...(await replay(file, broken)));
    expect(results).toHaveLength(3);
    for (const { recorded, text, exchange } of results) {
      expect(exchange.status).toBe(recorded.status);
      expect(JSON.parse(text).error).toEqual(recorded.response.error);
    }
  });
});
