import { startAnthropic, startGemini, startOpenAI } from "@contextfold/emulators";
import { drivers } from "@contextfold/harness";
import { compactingFetch } from "@contextfold/proxy";
import { describe, expect, it, onTestFinished } from "vitest";
import { longChat, setUp } from "../../support/conversation.ts";
import { chat } from "../../support/dialects/index.ts";
import { prose } from "../../support/text.ts";

const WINDOW = 12_000;
const NOTES = "Goal: count the lamps. Rooms one to nine are done.";
const ASKS = "This message is from the application";
const READ = {
  name: "read",
  description: "Reads.",
  parameters: { type: "object", properties: {}, required: [] },
};

const kindOf = (value) => {
  const text = JSON.stringify(value) ?? "";
  if (text.includes(ASKS)) return "warm";
  return text.includes("<summary-input>") ? "chunk" : "turn";
};

const APIS = {
  anthropic: startAnthropic,
  openaiChat: startOpenAI,
  openaiResponses: startOpenAI,
  gemini: startGemini,
  geminiInteractions: startGemini,
};

/** Talks until the first compaction. `idleMs` passes before each request. */
async function converse(
  api,
  way,
  { options = {}, answer = { text: NOTES }, idleMs = 0, draft = {}, fields = {}, window = WINDOW } = {},
) {
  const model = (turn) => ({ warm: answer, chunk: { text: NOTES } })[kindOf(turn.messages)];
  const emulator = await APIS[api]({ window, model, minCacheTokens: 100, reasoning: false });
  onTestFinished(() => emulator.close());
  const driver = drivers[api];
  const events = [];
  let now = 0;
  const all = {
    window: WINDOW,
    cache: { now: () => now },
    onEvent: (event) => events.push(event),
    ...options,
  };
  const connect = (fetch) => driver.client({ url: emulator.url, apiKey: "none", fetch });
  const client =
    way === "proxy" ? connect(compactingFetch(all)) : driver.wrapper.withCompaction(connect(fetch), all);

  const items = driver.user("Count the lamps.");
  for (let turn = 0; !events.some(({ type }) => type === "end"); turn++) {
    items.push(...driver.assistant(prose(700, turn)), ...driver.user(`Room ${turn} is next.`));
    now += idleMs;
    const request = {
      model: "m",
      system: "Help.",
      items: [...items],
      maxOutput: 500,
      tools: [READ],
      ...draft,
    };
    await driver.call(client, { ...driver.request(request), ...fields }, { stream: false });
  }
  const calls = emulator.exchanges.filter(({ endpoint }) => endpoint === "generate");
  const summaries = calls.filter(({ body }) => kindOf(body) !== "turn");
  expect(JSON.stringify(calls.at(-1).body)).toContain(NOTES);
  return {
    calls,
    summaries,
    kinds: [...new Set(summaries.map(({ body }) => kindOf(body)))],
    warnings: events.flatMap(({ code }) => code ?? []),
    last: events.at(-1),
  };
}

describe.each(Object.keys(APIS))("a summary on the cached view, on %s", (api) => {
  it.each(["wrapper", "proxy"])(
    "is one call that reads the last request from the cache, through the %s",
    async (way) => {
      const { calls, summaries, warnings, last } = await converse(api, way);
      expect(summaries.map(({ body }) => kindOf(body))).toEqual(["warm"]);
      const [{ cachedTokens }] = summaries;
      expect(cachedTokens).toBeGreaterThan(0.95 * calls.at(-3).inputTokens);
      expect(last.summarizer).toMatchObject({ calls: 1, cacheReadTokens: cachedTokens });
      expect([warnings, calls.flatMap(({ refusal }) => refusal ?? [])]).toEqual([[], []]);
    },
  );

  it("gives way to chunks if the model calls a tool instead", async () => {
    const answer = { calls: [{ name: "read", input: {} }] };
    expect(await converse(api, "wrapper", { answer })).toMatchObject({
      kinds: ["warm", "chunk"],
      warnings: ["summary-adapted"],
    });
  });

  it.each(["wrapper", "proxy"])(
    "is not asked for if the request forces a tool, through the %s",
    async (way) => {
      expect((await converse(api, way, { draft: { mustCallTool: true } })).kinds).toEqual(["chunk"]);
    },
  );
});

it("a summary on the cached view is not asked for if the request asks for JSON", async () => {
  const fields = { response_format: { type: "json_object" } };
  expect((await converse("openaiChat", "wrapper", { fields })).kinds).toEqual(["chunk"]);
});

it("what was cut while the summarizer was down reaches the next summary", async () => {
  let isDown = true;
  const read = [];
  const summarize = async ({ prompt, view }) => {
    if (isDown) throw new Error("Down.");
    read.push(JSON.stringify(view ?? prompt));
    return { text: NOTES };
  };
  const { compactor } = setUp(chat, {
    cache: true,
    provider: { ...chat.provider(), summarize, summarizesView: () => true },
  });
  for (let turns = 1; read.length === 0; turns++) {
    const prepared = await compactor.prepare(longChat(chat, turns));
    compactor.observe(prepared, { reply: {} });
    if (prepared.report.compacted) isDown = false;
  }
  expect(read.join()).toContain("<summary-input>");
  expect(read.join()).toContain("«answer 1»");
});

it.each([
  ["the cache may have expired", { idleMs: 6 * 60_000 }],
  ["the provider has refused the view", { window: 8000 }],
  ["another model summarizes", { options: { summarizer: { model: "small" } } }],
  ["the summarizer's input is redacted", { options: { summary: { redact: (text) => text } } }],
  ["it is turned off", { options: { cache: { warmSummary: false } } }],
  ["`cache` is not set", { options: { cache: undefined } }],
])("chunks are summarized if %s", async (_, setting) => {
  expect((await converse("anthropic", "wrapper", setting)).kinds).toEqual(["chunk"]);
});
