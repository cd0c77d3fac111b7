import Anthropic from "@anthropic-ai/sdk";
import { withCompaction } from "@contextfold/anthropic";
import { startAnthropic } from "@contextfold/emulators";
import { describe, expect, it } from "vitest";
import {
  chatSteps,
  deepFreeze,
  recorder,
  requestOf,
  setUp,
  TASK,
  toolSteps,
} from "../../support/conversation.ts";
import { chat, messages } from "../../support/dialects/index.ts";
import { prose } from "../../support/text.ts";

const MINUTE = 60_000;
const markersIn = (request) => JSON.stringify(request).match(/"cache_control":\{.*?\}/g) ?? [];

describe("cache markers", () => {
  const requestWith = (steps) =>
    deepFreeze(
      requestOf(messages, [{ user: TASK }, ...toolSteps(steps)], { system: prose(1500), maxOutput: 100 }),
    );

  it("let each request read the one before it, and the system prompt after a compaction", async () => {
    await using emulator = await startAnthropic({ window: 8000, minCacheTokens: 1000 });
    const bare = new Anthropic({ baseURL: emulator.url, apiKey: "none" });
    const compacted = [];
    const onEvent = (event) => event.type === "request" && compacted.push(event.compacted);
    const client = withCompaction(bare, { window: 8000, summarizer: false, cache: true, onEvent });
    for (let steps = 0; steps < 25; steps++) await client.messages.create(requestWith(steps));

    const calls = emulator.exchanges.filter(({ endpoint }) => endpoint === "generate");
    expect(compacted).toContain(true);
    for (const [index, { cachedTokens }] of calls.slice(1).entries())
      expect(cachedTokens).toBeGreaterThanOrEqual(
        compacted[index + 1] ? 1400 : calls[index].inputTokens - 10,
      );
  });

  it("ask for an hour if the cache is to last longer than five minutes", async () => {
    const { request } = await setUp(messages, { cache: { ttlMs: 30 * MINUTE } }).compactor.prepare(
      requestWith(2),
    );
    expect(markersIn(request)).toEqual(Array(3).fill('"cache_control":{"type":"ephemeral","ttl":"1h"}'));
  });

  it.each([
    ["without `cache`", {}, requestWith(2)],
    ["if they are turned off", { cache: { markers: false } }, requestWith(2)],
    ["beside the caller's own", { cache: true }, { ...requestWith(2), cache_control: { type: "ephemeral" } }],
  ])("are not set %s", async (_, options, request) => {
    expect((await setUp(messages, options).compactor.prepare(request)).request).toEqual(request);
  });
});

describe("a working set", () => {
  /** The numbers of the requests that were compacted, in a chat that grows by about 1,000 tokens a turn. */
  async function compactionsIn(turns, { cache, pauseBefore = -1, cached = 0.9, ...options } = {}) {
    let now = 0;
    const all = { window: 1_000_000, summarizer: recorder().summarizer, ...options };
    const { compactor } = setUp(chat, { cache: { workingSet: 10_000, now: () => now, ...cache }, ...all });
    const steps = chatSteps(turns, 1000);
    const compacted = [];
    for (let turn = 0; turn < turns; turn++) {
      now += turn === pauseBefore ? 120 * MINUTE : 1000;
      const prepared = await compactor.prepare(requestOf(chat, steps.slice(0, 2 * turn + 1)));
      const { tokens } = prepared.report;
      const usage = {
        prompt_tokens: tokens,
        prompt_tokens_details: { cached_tokens: Math.round(cached * tokens) },
      };
      compactor.observe(prepared, { reply: { ...chat.reply(tokens), usage } });
      if (prepared.report.compacted) compacted.push(turn);
    }
    return compacted;
  }

  it("is exceeded until a compaction is likely to pay", async () => {
    const [first] = await compactionsIn(140);
    expect(first).toBeGreaterThan(20);
  });

  it("is enforced sooner when the cache has expired", async () => {
    expect([await compactionsIn(25, { pauseBefore: 20 }), await compactionsIn(25)]).toEqual([[20], []]);
  });

  it("is enforced sooner if the provider caches nothing", async () => {
    expect((await compactionsIn(25, { cached: 0 })).length).toBeGreaterThan(0);
  });

  it("prunes a tool loop while a summary would not pay", async () => {
    const { summarizer, prompts } = recorder();
    const { compactor } = setUp(chat, { window: 1_000_000, summarizer, cache: { workingSet: 10_000 } });
    const sizes = [];
    for (let steps = 1; steps < 70; steps++)
      sizes.push(
        (await compactor.prepare(requestOf(chat, [{ user: TASK }, ...toolSteps(steps, 1000)]))).report.tokens,
      );
    expect(Math.max(...sizes)).toBeLessThan(50_000);
    expect(prompts).toEqual([]);
  });

  it("leaves room for the conversation beside a large system prompt", async () => {
    const { compactor } = setUp(chat, {
      window: 1_000_000,
      summarizer: false,
      cache: { workingSet: 9000, prices: { read: 1, write: 1 } },
    });
    const request = (turns) =>
      requestOf(chat, [{ system: prose(12_000) }, ...chatSteps(turns, 500), { user: TASK }]);
    expect((await compactor.prepare(request(9))).report.compacted).toBe(false);
    expect((await compactor.prepare(request(30))).report.compacted).toBe(true);
  });

  it("leaves a smaller view alone, also when the cache has expired", async () => {
    expect(await compactionsIn(9, { pauseBefore: 8 })).toEqual([]);
  });

  it("never delays a compaction that is needed to fit", async () => {
    const free = { prices: { read: 0 } };
    const [first] = await compactionsIn(20, { window: 20_000, cache: free });
    expect(first).toBe((await compactionsIn(20, { window: 20_000, cache: { workingSet: undefined } }))[0]);
    expect(first).toBeLessThan(20);
  });
});
