import { afterEach, describe, expect, it, vi } from "vitest";
import { longChat, requestOf, setUp, TASK, toolLoop, toolSteps } from "../../support/conversation.ts";
import { count } from "../../support/count.ts";
import { chat, messages, responses } from "../../support/dialects/index.ts";
import { prose } from "../../support/text.ts";

afterEach(() => vi.useRealTimers());

describe("observe", () => {
  const sizeAfter = async (reported, next, options = {}) => {
    const { compactor } = setUp(messages, { window: 200_000, ...options });
    compactor.observe(await compactor.prepare(toolLoop(messages, 40)), { reply: messages.reply(reported) });
    return { compactor, report: (await compactor.prepare(next)).report };
  };

  it("never applies a reading to the view after a compaction", async () => {
    const { compactor, report } = await sizeAfter(
      50_000,
      requestOf(messages, [{ user: TASK }, ...toolSteps(40), ...toolSteps(100, 300, 40)]),
      { window: 100_000 },
    );
    expect(report.compacted).toBe(true);
    const next = await compactor.prepare(toolLoop(messages, 141));
    expect(next.report).toMatchObject({
      compacted: false,
      tokens: expect.toSatisfy((tokens) => tokens < 0.8 * 100_000 && tokens < 1.1 * report.tokens),
    });
  });

  it("does not take past reasoning off a count that never held it", async () => {
    const { compactor } = setUp(responses, { window: 64_000 });
    const input = [
      { role: "user", content: prose(30_000) },
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "A".repeat(100_000) },
      { role: "assistant", content: "Read." },
    ];
    compactor.observe(await compactor.prepare({ model: "gpt-5", input }), { reply: responses.reply(30_000) });
    const next = await compactor.prepare({
      model: "gpt-5",
      input: [...input, { role: "user", content: "And?" }],
    });
    expect(next.report.tokens).toBeGreaterThan(24_000);
  });

  it("does not take a count that leaves out reasoning for a cut prompt", async () => {
    const { compactor, events } = setUp(responses, { window: 200_000 });
    let input = [{ role: "user", content: prose(20_000) }];
    for (let step = 0; step < 6; step++) {
      const prepared = await compactor.prepare({ model: "gpt-5", input });
      compactor.observe(prepared, { reply: responses.reply(20_000 + 30 * step) });
      input = [
        ...input,
        { type: "reasoning", id: `rs_${step}`, summary: [], encrypted_content: "A".repeat(30_000) },
        { type: "function_call", call_id: `call_${step}`, name: "run", arguments: "{}" },
        { type: "function_call_output", call_id: `call_${step}`, output: "Done." },
      ];
    }
    expect(events.filter(({ type }) => type !== "request")).toEqual([]);
  });

  it("never applies a reading to another model", async () => {
    expect(
      (await sizeAfter(40_000, { ...toolLoop(messages, 41), model: "other" })).report.tokens,
    ).toBeLessThan(16_000);
  });

  it("distrusts a reading that no single prompt can have", async () => {
    expect((await sizeAfter(1_360_000, toolLoop(messages, 41))).report.tokens).toBeLessThan(16_000);
  });

  it("does not take the summarizer's usage for a reading", async () => {
    const summarizer = async () => ({ text: "Notes.", usage: { inputTokens: 7900, outputTokens: 5 } });
    const { compactor } = setUp(messages, { summarizer });
    await compactor.prepare(toolLoop(messages, 60));
    expect((await compactor.prepare(toolLoop(messages, 61))).report.tokens).toBeLessThan(5000);
  });

  it("makes the next prepare answer an overflow, and forgets the learned window in time", async () => {
    vi.useFakeTimers();
    const { compactor } = setUp(messages, { window: 100_000 });
    const request = longChat(messages, 40);
    expect(
      compactor.observe(await compactor.prepare(request), { error: messages.overflow(13_000, 8000) }),
    ).toEqual({ retry: true });
    expect((await compactor.prepare(request)).report).toMatchObject({
      window: 8000,
      compaction: { trigger: "overflow" },
    });
    expect((await compactor.prepare({ ...request, model: "other" })).report.window).toBe(100_000);
    vi.advanceTimersByTime(61 * 60_000);
    expect((await compactor.prepare(request)).report.window).toBe(100_000);
  });

  it("warns of silent truncation, and lowers the window after two readings that agree", async () => {
    const { compactor, ofType } = setUp(chat, { window: 100_000 });
    const windows = [];
    for (const [turns, reported] of [
      [30, 4096],
      [31, 3900],
      [32, 1200],
    ]) {
      const prepared = await compactor.prepare(longChat(chat, turns));
      windows.push(prepared.report.window);
      compactor.observe(prepared, { reply: chat.reply(reported) });
    }
    expect(windows).toEqual([100_000, 100_000, 4096]);
    expect(ofType("warning").map(({ code }) => code)).toEqual([
      "silent-truncation",
      "silent-truncation",
      "limit-lowered",
    ]);
  });

  it.each([
    ["stands still while the prompt grows a little at a time", (tokens) => Math.min(tokens, 20_000), 20_000],
    ["follows the prompt, from a frugal tokenizer", (tokens) => Math.round(0.5 * tokens), 100_000],
  ])("reads a count that %s", async (_how, reportedFor, window) => {
    const { compactor } = setUp(chat, { window: 100_000 });
    let prepared: unknown;
    for (let turns = 30; turns < 90; turns++) {
      prepared = await compactor.prepare(longChat(chat, turns));
      compactor.observe(prepared, { reply: chat.reply(reportedFor(count(prepared.request))) });
    }
    expect(prepared.report.window).toBe(window);
  });

  it.each([
    ["an overflow without figures", { error: responses.overflow() }],
    ["one inflated reading", { reply: responses.reply(7000) }],
  ])("does not let %s lock other conversations out", async (_oddity, outcome) => {
    const { compactor } = setUp(responses);
    compactor.observe(await compactor.prepare(longChat(responses, 6)), outcome);
    const request = requestOf(responses, [{ user: prose(6000) }]);
    expect((await compactor.prepare(request)).request).toBe(request);
  });

  it("learns no limit from a file whose size it cannot know", async () => {
    const { compactor } = setUp(responses);
    const input = [{ role: "user", content: [{ type: "input_file", file_id: "file_1" }] }];
    compactor.observe(await compactor.prepare(responses.request(input)), { error: responses.overflow() });
    expect((await compactor.prepare(longChat(responses, 3))).report.ceiling).toBe(7900);
  });

  it("recognises an overflow that arrives in the middle of a stream", async () => {
    const { compactor } = setUp(chat);
    const events = `data: ${JSON.stringify(responses.overflow())}\n\n`;
    const transmit = chat.connect(
      async () => new Response(events, { headers: { "content-type": "text/event-stream" } }),
    );
    const prepared = await compactor.prepare({ ...longChat(chat, 15), stream: true });
    const error = await Array.fromAsync(await transmit(prepared.request)).catch((thrown) => thrown);
    expect([error.status, compactor.observe(prepared, { error })]).toEqual([undefined, { retry: true }]);
    expect((await compactor.prepare(longChat(chat, 15))).report.compaction.trigger).toBe("overflow");
  });

  it("refuses what it did not prepare", async () => {
    const prepared = await setUp(chat).compactor.prepare(longChat(chat, 1));
    expect(() => setUp(chat).compactor.observe(prepared, { reply: {} })).toThrow(
      "this compactor's prepare()",
    );
  });
});
