import { memoryStore } from "@contextfold/core";
import { afterEach, describe, expect, it, vi } from "vitest";
import {
  call,
  chatSteps,
  recorder,
  render,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "./support/conversation.ts";
import { count, countText } from "./support/count.ts";
import { chat, contents, DIALECTS, messages, responses } from "./support/dialects/index.ts";
import { json, standIn } from "./support/server.ts";
import { hasStaleSignature, signatureAfter } from "./support/signatures.ts";
import { image, prose } from "./support/text.ts";

const refusal = (message, status = 400) => json({ error: { message } }, status);
const longChat = (dialect, turns, maxOutput = 100) =>
  requestOf(dialect, [...chatSteps(turns), { user: TASK }], { maxOutput });

afterEach(() => vi.useRealTimers());

describe.each(DIALECTS)("send, through the $name SDK", (dialect) => {
  it("recovers from an overflow with one retry of at most half the size, and learns from it", async () => {
    const { compactor, ofType } = setUp(dialect, { window: 100_000, summarizer: recorder().summarizer });
    const server = standIn(dialect, { window: 8000 });
    await compactor.send(longChat(dialect, 26), server.transmit);
    expect(ofType("start")).toMatchObject([{ trigger: "overflow" }]);
    expect(count(server.accepted[0])).toBeLessThan(count(server.refused[0]) / 2);
    for (let turns = 27; turns < 80; turns++) await compactor.send(longChat(dialect, turns), server.transmit);
    expect(server.refused).toHaveLength(1);
  });

  it("recovers with no window known, keeping only the current turn", async () => {
    const server = standIn(dialect, { window: 8000 });
    await setUp(dialect, { window: undefined }).compactor.send(longChat(dialect, 40), server.transmit);
    expect(dialect.userTexts(dialect.items(server.accepted[0])).slice(1)).toEqual([TASK]);
  });

  it("lets a second refusal reach the caller as the SDK's own error", async () => {
    const server = standIn(dialect, { window: 8000, intercept: () => refusal("prompt is too long") });
    const error = await setUp(dialect)
      .compactor.send(longChat(dialect, 15), server.transmit)
      .catch((thrown) => thrown);
    expect([error.status, server.refused.length]).toEqual([400, 2]);
  });

  it("does not retry when automatic compaction is off", async () => {
    const server = standIn(dialect, { window: 8000 });
    await expect(
      setUp(dialect, { threshold: false }).compactor.send(longChat(dialect, 40), server.transmit),
    ).rejects.toMatchObject({ status: 400 });
    expect(server.refused).toHaveLength(1);
  });

  it("does not retry when the real window is smaller than the request", async () => {
    const server = standIn(dialect, { window: 2000 });
    const pending = setUp(dialect).compactor.send(
      requestOf(dialect, [{ user: prose(4000) }], { maxOutput: 100 }),
      server.transmit,
    );
    // Only a stated limit can rule a request out.
    const expected = dialect === responses ? { status: 400 } : { code: "cannot-fit", cause: { status: 400 } };
    await expect(pending).rejects.toMatchObject(expected);
    expect(server.refused).toHaveLength(1);
  });

  it.each([
    [413, "Request too large on tokens per minute (TPM): Limit 6000, Requested 9000"],
    [400, "max_tokens: 250000 > 128000, which is the maximum allowed number of output tokens"],
    [402, "This request needs more credits, or fewer tokens"],
    [500, "Internal error: too many tokens in flight"],
  ])("passes a %i about tokens through untouched", async (status, message) => {
    const { compactor, events } = setUp(dialect);
    const server = standIn(dialect, { window: 8000, intercept: () => refusal(message, status) });
    await expect(compactor.send(longChat(dialect, 15), server.transmit)).rejects.toMatchObject({ status });
    expect([server.refused.length, events]).toEqual([1, []]);
  });

  it.each([
    [
      "a gateway wraps in a 503",
      refusal(
        `Upstream: ${JSON.stringify({ error: { message: "Input is too long for this model." } })}`,
        503,
      ),
      [],
    ],
    [
      "only the caller's pattern knows",
      refusal("E_CAPACITY", 401),
      [{ kind: "overflow", pattern: /E_CAPACITY/g }],
    ],
  ])("recognises an overflow that %s", async (_how, response, errorPatterns) => {
    const server = standIn(dialect, {
      window: 8000,
      intercept: (body) => (count(body) > 4000 ? response : undefined),
    });
    await setUp(dialect, { errorPatterns }).compactor.send(longChat(dialect, 15), server.transmit);
    expect([server.refused.length, server.accepted.length]).toEqual([1, 1]);
  });

  it("lowers an allowance as large as the window, and leaves the history alone", async () => {
    const intercept = (body) => {
      const [input, output] = [count(body), dialect.maxOutput(body)];
      return input + output > 8000
        ? refusal(`input length and \`max_tokens\` exceed context limit: ${input} + ${output} > 8000`)
        : undefined;
    };
    const server = standIn(dialect, { window: 8000, intercept });
    const { compactor, ofType } = setUp(dialect);
    for (const turns of [5, 6]) await compactor.send(longChat(dialect, turns, 8000), server.transmit);
    expect([server.refused.length, ofType("start"), ofType("warning")[0].code]).toEqual([
      1,
      [],
      "output-lowered",
    ]);
    expect(dialect.maxOutput(server.accepted[0])).toBeGreaterThan(5500);
  });

  it("answers a request too large in bytes by dropping its oldest media, not its text", async () => {
    const steps = Array.from({ length: 12 }, (_, n) => ({
      calls: [{ ...call(n, 100), image: image(100_000, n) }],
    }));
    const intercept = (body) =>
      JSON.stringify(body).length > 1_000_000 ? refusal("Request exceeds the maximum size", 413) : undefined;
    const server = standIn(dialect, { window: 200_000, intercept });
    await setUp(dialect, { window: 200_000 }).compactor.send(
      requestOf(dialect, [{ user: TASK }, ...steps], { maxOutput: 100 }),
      server.transmit,
    );
    const sent = textOf(server.accepted[0]);
    expect([sent.includes(image(100_000, 0)), sent.includes(image(100_000, 11))]).toEqual([false, true]);
    for (const { calls } of steps) expect(sent).toContain(calls[0].result);
  });

  it("anchors on reported usage, cached tokens included, and learns the density", async () => {
    const { compactor } = setUp(dialect, { window: 100_000 });
    const real = (request) => 2000 + Math.round(1.5 * count(request));
    for (const steps of [3, 6, 9]) {
      const prepared = await compactor.prepare(toolLoop(dialect, steps));
      compactor.observe(prepared, { reply: dialect.reply(real(prepared.request)) });
    }
    const { request, report } = await compactor.prepare(toolLoop(dialect, 30));
    expect(report.tokens / real(request)).toBeCloseTo(1, 1);
  });
});

describe("observe", () => {
  const sizeAfter = async (reported, next, options = {}) => {
    const { compactor } = setUp(messages, { window: 200_000, ...options });
    compactor.observe(await compactor.prepare(toolLoop(messages, 40)), { reply: messages.reply(reported) });
    return { compactor, report: (await compactor.prepare(next)).report };
  };

  it("never applies a reading to the view after a compaction", async () => {
    const { compactor, report } = await sizeAfter(
      190_000,
      requestOf(messages, [{ user: TASK }, ...toolSteps(40), ...toolSteps(100, 300, 40)]),
    );
    expect(report.compacted).toBe(true);
    const next = await compactor.prepare(toolLoop(messages, 141));
    expect(next.report).toMatchObject({
      compacted: false,
      tokens: expect.toSatisfy((tokens) => tokens < 40_000),
    });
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
    expect(ofType("warning").map(({ code }) => code)).toEqual(["silent-truncation", "silent-truncation"]);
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

describe("an exact counter", () => {
  it("is asked about each item once, and never about a history too large to send", async () => {
    const asked = [];
    const { compactor } = setUp(messages, {
      counter: { countText: (text) => asked.push(text) && countText(text) },
    });
    await compactor.prepare(longChat(messages, 100));
    const { report, request } = await compactor.prepare(
      requestOf(messages, [...chatSteps(100), { user: TASK }, { calls: [call(1)] }]),
    );
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked).not.toContain("Question 0?");
    expect(report.tokens / count(request)).toBeCloseTo(1, 1);
  });

  it("gives way to the estimate, with a warning, when it fails", async () => {
    const { compactor } = setUp(messages, {
      counter: { countRequest: () => Promise.reject(new Error("down")) },
    });
    expect((await compactor.prepare(longChat(messages, 25))).report).toMatchObject({
      compacted: true,
      warnings: [{ code: "counter-failed" }],
    });
  });
});

describe("refused reasoning", () => {
  it("is stripped once when a lost checkpoint has invalidated it, and later reasoning is kept", async () => {
    const intercept = ({ messages: items }) =>
      hasStaleSignature(items)
        ? refusal("messages.1.content.0: Invalid `signature` in `thinking` block.")
        : undefined;
    const server = standIn(messages, { window: 100_000, intercept });
    const history = render(messages, [{ user: TASK }, ...toolSteps(12)]);
    const { request } = await setUp(messages, { store: memoryStore() }).compactor.compact(
      messages.request(history),
    );
    history.push(...messages.render({ calls: [call("a")], signature: signatureAfter(request.messages) }));

    const { compactor } = setUp(messages);
    await compactor.send(messages.request(history, { maxOutput: 100 }), server.transmit);
    const fresh = signatureAfter(server.accepted[0].messages);
    history.push(...messages.render({ calls: [call("b")], signature: fresh }));
    await compactor.send(messages.request(history, { maxOutput: 100 }), server.transmit);
    expect(server.refused).toHaveLength(1);
    expect(textOf(server.accepted[1])).toContain(fresh);
  });

  it.each([
    { dialect: responses, message: "invalid_encrypted_content" },
    { dialect: contents, message: "Corrupted thought signature." },
  ])("is removed in the way that $dialect.name takes", async ({ dialect, message }) => {
    const server = standIn(dialect, {
      window: 8000,
      intercept: (body) => (textOf(body).includes("Zm9yZWlnbg") ? refusal(message) : undefined),
    });
    await setUp(dialect).compactor.send(
      requestOf(dialect, [{ user: TASK }, { calls: [call(1)], signature: "Zm9yZWlnbg" }]),
      server.transmit,
    );
    expect([server.refused.length, server.accepted.length, server.invalid]).toEqual([1, 1, []]);
  });
});
