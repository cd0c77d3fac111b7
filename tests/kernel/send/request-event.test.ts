import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";
import { drivers } from "@contextfold/harness";
import { describe, expect, it } from "vitest";
import { prose } from "../../support/text.ts";

describe.each([
  ["anthropic", startAnthropic],
  ["openaiChat", startOpenAI],
  ["openaiResponses", startOpenAI],
  ["gemini", startGemini],
  ["geminiInteractions", startGemini],
])("the request event of %s", (name, start) => {
  it.each([false, true])("comes once, with what the provider billed, streamed: %s", async (stream) => {
    await using emulator = await start({ window: 8000, minCacheTokens: 100 });
    const driver = drivers[name];
    const events = [];
    const onEvent = (event) => event.type === "request" && events.push(event);
    const bare = driver.client({ url: emulator.url, apiKey: "none", fetch });
    // The window is overstated, so the first request is rejected and retried.
    const client = driver.wrapper.withCompaction(bare, { window: 100_000, onEvent });
    const turns = Array.from({ length: 30 }, (_, turn) => [
      ...driver.user(prose(200, turn)),
      ...driver.assistant(prose(200, -turn)),
    ]);
    const items = [...turns.flat(), ...driver.user("Go on.")];
    const request = driver.request({ model: "m", system: "Help.", items, maxOutput: 500, tools: [] });
    const send = async () => {
      const reply = await driver.call(client, request, { stream });
      if (stream) await Array.fromAsync(reply);
    };

    await send();
    const summaries = emulator.exchanges.filter(({ body }) =>
      JSON.stringify(body)?.includes("<summary-input>"),
    );
    await send();
    const { inputTokens, outputTokens, cachedTokens: cacheReadTokens } = emulator.exchanges.at(-1);
    expect(cacheReadTokens).toBeGreaterThan(0);
    expect(events).toMatchObject([
      { model: "m", compacted: true, summarizer: { calls: summaries.length }, error: undefined },
      { compacted: false, summarizer: { calls: 0 }, usage: { inputTokens, outputTokens, cacheReadTokens } },
    ]);
    const { inputTokens: whole = 12_300 } = emulator.exchanges.find(
      ({ refusal }) => refusal?.kind === "overflow",
    );
    expect(events[1].historyTokens / whole).toBeCloseTo(1, 0.5);

    emulator.inject({ status: 401, body: { error: { message: "No." } } });
    await expect(send()).rejects.toThrow();
    expect(events.slice(2)).toMatchObject([{ error: "other", usage: undefined }]);
  });
});
