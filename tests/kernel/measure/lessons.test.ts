import { memoryStore } from "@contextfold/core";
import { afterEach, describe, expect, it, vi } from "vitest";
import { chatSteps, requestOf, setUp, TASK } from "../../support/conversation.ts";
import { count } from "../../support/count.ts";
import { chat, DIALECTS, messages } from "../../support/dialects/index.ts";
import { json, standIn } from "../../support/server.ts";
import { hasStaleSignature, signatureAfter } from "../../support/signatures.ts";
import { prose } from "../../support/text.ts";

afterEach(() => vi.useRealTimers());

const WINDOW = 100_000;
const NO_FIGURES = { error: { message: "Your input exceeds the context window of this model." } };

/** Conversation number `id`, of about 310 tokens a turn. */
const talk = (id, turns, dialect = chat) =>
  requestOf(dialect, [...chatSteps(turns, 300, 1000 * id), { user: `Question ${1000 * id + turns}?` }], {
    maxOutput: 100,
  });

/** A server whose window and next answers a test can change, and a compactor that is told a window of 100,000. */
function setUpServer(options = {}, dialect = chat) {
  const state = { window: WINDOW, queue: [] };
  const intercept = (body) =>
    state.queue.shift()?.(body) ??
    (count(body) > state.window ? json(dialect.overflow(count(body), state.window), 400) : undefined);
  const server = standIn(dialect, { window: Infinity, intercept });
  const { compactor, ofType } = setUp(dialect, { window: WINDOW, ...options });
  /** Resolves to whether the request was sent whole in the end. */
  const send = async (request, call) => {
    await compactor.send(request, server.transmit, call);
    return dialect.items(server.accepted.at(-1)).length === dialect.items(request).length;
  };
  const warnings = () => ofType("warning").map(({ code }) => code);
  return { state, server, compactor, send, warnings };
}

const FALSE_ERRORS = [
  ["has no figures", () => json(NO_FIGURES, 400)],
  ["comes from a small fallback model", (body) => json(chat.overflow(count(body), 4096), 400)],
  ["states a size that the request never had", () => json(chat.overflow(400_000, WINDOW), 400)],
];

describe.each(FALSE_ERRORS)("one overflow that %s", (_, error) => {
  it("leaves other conversations as they are", async () => {
    const { state, send } = setUpServer();
    state.queue.push(error);
    expect(await send(talk(1, 20))).toBe(false);
    expect(await send(talk(2, 60))).toBe(true);
  });

  it("warns, and lets its own conversation grow back within a few requests", async () => {
    const { state, send, warnings } = setUpServer();
    state.queue.push(error);
    const whole = [];
    for (let turns = 20; turns < 30; turns++) whole.push(await send(talk(1, turns)));
    expect(whole.slice(4)).toEqual(Array(6).fill(true));
    expect(new Set(warnings())).toEqual(new Set(["limit-lowered"]));
  });

  it("is outweighed at once by a larger request that is accepted", async () => {
    const { state, send } = setUpServer();
    state.queue.push(error);
    await send(talk(1, 20));
    await send(talk(2, 60));
    expect(await send(talk(1, 21))).toBe(true);
  });
});

describe.each(DIALECTS)("a smaller window that is real, for $name", (dialect) => {
  it("costs a few refusals, however many conversations there are", async () => {
    const { state, server, send } = setUpServer({}, dialect);
    state.window = 8000;
    for (let id = 0; id < 30; id++) await send(talk(id, 27, dialect));
    expect([server.accepted.length, server.refused.length]).toEqual([30, 4]);
  });
});

describe("a lesson", () => {
  it("that three conversations have confirmed is unlearned once the window is back", async () => {
    const { state, send } = setUpServer();
    state.window = 8000;
    for (const id of [1, 2, 3]) await send(talk(id, 30));
    state.window = WINDOW;
    const whole = [];
    for (let id = 4; id < 12; id++) whole.push(await send(talk(id, 30)));
    expect(whole).toEqual([false, false, false, true, true, true, true, true]);
    expect(await send(talk(4, 31))).toBe(true);
  });

  it("is not confirmed for others by one namespace, however many conversations it opens", async () => {
    const { state, send } = setUpServer();
    state.window = 8000;
    for (let id = 0; id < 6; id++) await send(talk(id, 30), { namespace: "noisy" });
    state.window = WINDOW;
    expect(await send(talk(9, 30), { namespace: "quiet" })).toBe(true);
  });

  it("is not confirmed against a size that was accepted lately", async () => {
    const { state, send } = setUpServer();
    await send(talk(0, 60));
    state.window = 8000;
    for (let id = 1; id < 8; id++) await send(talk(id, 30));
    state.window = WINDOW;
    expect(await send(talk(0, 61))).toBe(true);
  });

  it("holds for a conversation that is refused again, although others are accepted", async () => {
    const { state, server, send } = setUpServer();
    for (let turns = 30; turns < 50; turns++) {
      state.window = WINDOW;
      expect(await send(talk(0, turns))).toBe(true);
      state.window = 8000;
      await send(talk(1, turns));
    }
    expect(server.refused).toHaveLength(2);
  });

  it("follows a conversation whose oldest items drop off", async () => {
    const { state, server, send } = setUpServer();
    state.window = 8000;
    for (let turn = 0; turn < 4; turn++)
      await send(requestOf(chat, [...chatSteps(30, 300, turn), { user: TASK }], { maxOutput: 100 }));
    expect(server.refused).toHaveLength(1);
  });

  it("does not pass to a conversation that opens with the same examples", async () => {
    const { state, compactor, send } = setUpServer();
    const asking = (user) => requestOf(chat, [...chatSteps(20), { user }], { maxOutput: 100 });
    state.queue.push(() => json(NO_FIGURES, 400));
    await send(asking("One question."));
    const { request, report } = await compactor.prepare(asking("Another."));
    expect([request, report.ceiling]).toEqual([asking("Another."), WINDOW - 100]);
  });

  it("travels with the checkpoint to other processes, until it is due for a test", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const store = memoryStore();
    const inNewProcess = async (turns, window) => {
      const { state, server, send } = setUpServer({ store });
      state.window = window;
      return [await send(talk(1, turns)), server.refused.length];
    };
    expect(await inNewProcess(30, 8000)).toEqual([false, 1]);
    for (let turns = 31; turns < 60; turns += 3) expect(await inNewProcess(turns, 8000)).toEqual([false, 0]);
    vi.advanceTimersByTime(11 * 60_000);
    expect(await inNewProcess(60, WINDOW)).toEqual([true, 0]);
  });

  it.each([
    [413, "Request exceeds the maximum size"],
    [429, "Request too large on tokens per minute (TPM): Limit 6000, Requested 9000"],
    [400, NO_FIGURES.error.message],
  ])("holds again if its test meets a %i, however long ago it was learned", async (status, message) => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { state, server, send } = setUpServer();
    state.window = 8000;
    await send(talk(1, 30));
    vi.advanceTimersByTime(12 * 60 * 60_000);
    state.queue.push(() => json({ error: { message } }, status));
    for (let turns = 150; turns < 160; turns++) await send(talk(1, turns));
    expect([server.refused.length, server.accepted.length]).toEqual([2, 11]);
  });

  it("leaves it to the provider whether a request fits that cannot shrink", async () => {
    const { state, server, compactor, send } = setUpServer();
    state.window = 4000;
    for (const id of [1, 2, 3]) await send(talk(id, 20));
    const large = (seed) => requestOf(chat, [{ user: prose(6000, seed) }]);
    await expect(compactor.send(large(1), server.transmit)).rejects.toMatchObject({
      code: "cannot-fit",
      cause: { status: 400 },
    });
    state.window = WINDOW;
    expect(await send(large(2))).toBe(true);
  });

  it("strips the reasoning that was signed over the smaller view, when the view grows back", async () => {
    const { state, server, compactor } = setUpServer({}, messages);
    const history = messages.items(talk(1, 20, messages));
    state.queue.push(() => json(NO_FIGURES, 400));
    for (let turn = 0; turn < 7; turn++) {
      await compactor.send(messages.request(history, { maxOutput: 100 }), server.transmit);
      const signature = signatureAfter(server.accepted.at(-1).messages);
      history.push(
        ...messages.render({ say: `Answer ${turn}.`, signature }),
        ...messages.render({ user: "Go on." }),
      );
    }
    expect(server.accepted.at(-1).messages).toHaveLength(history.length - 2);
    expect(server.accepted.filter((request) => hasStaleSignature(request.messages))).toEqual([]);
  });
});

describe("usage", () => {
  const reporting = (compactor) => async (request, countFor) => {
    const prepared = await compactor.prepare(request);
    compactor.observe(prepared, { reply: chat.reply(Math.round(countFor(count(prepared.request)))) });
    return prepared.report;
  };

  it.each([
    ["doubled", (tokens) => 2 * tokens],
    ["summed over many calls", (tokens) => 9 * tokens],
    ["reduced to a fixed figure", () => 1500],
  ])("that is %s for some conversations does not change the size of another", async (_, countFor) => {
    const { compactor } = setUpServer();
    const exchange = reporting(compactor);
    const before = (await compactor.prepare(talk(9, 60))).report;
    for (const turns of [20, 22, 24]) {
      await exchange(talk(0, turns), (tokens) => tokens);
      for (const id of [1, 2, 3]) await exchange(talk(id, turns), countFor);
    }
    expect((await compactor.prepare(talk(9, 60))).report).toEqual(before);
  });

  it("that shows a denser tokenizer in every conversation is applied to the next one", async () => {
    const { compactor } = setUpServer();
    const before = (await compactor.prepare(talk(9, 60))).report.tokens;
    for (const id of [1, 2, 3]) await reporting(compactor)(talk(id, 30), (tokens) => 1.6 * tokens);
    expect((await compactor.prepare(talk(9, 60))).report.tokens / before).toBeGreaterThan(1.25);
  });

  it("that is doubled all along warns when it causes a compaction", async () => {
    const exchange = reporting(setUpServer({ window: 20_000 }).compactor);
    await exchange(talk(1, 24), (tokens) => 2 * tokens);
    expect(await exchange(talk(1, 28), (tokens) => 2 * tokens)).toMatchObject({
      compacted: true,
      warnings: [{ code: "limit-lowered" }],
    });
  });

  it("that is summed once does not make its own conversation compact", async () => {
    const exchange = reporting(setUpServer({ window: 20_000 }).compactor);
    await exchange(talk(1, 28), (tokens) => tokens);
    await exchange(talk(1, 29), (tokens) => 2 * tokens);
    expect(await exchange(talk(1, 30), (tokens) => tokens)).toMatchObject({ compacted: false });
  });

  it("that leaves out cached tokens is given up on, and the view grows back", async () => {
    const exchange = reporting(setUpServer().compactor);
    for (const turns of [30, 31]) await exchange(talk(1, turns), () => 4000);
    expect(await exchange(talk(1, 32), () => 300)).toMatchObject({ window: 4000, compacted: true });
    expect(await exchange(talk(1, 33), () => 300)).toMatchObject({
      window: WINDOW,
      compaction: { removedItems: 0 },
    });
  });

  it("that stops at one size in three conversations shows truncation for the next one", async () => {
    const exchange = reporting(setUpServer().compactor);
    for (const id of [1, 2, 3]) await exchange(talk(id, 30 + id), () => 4096);
    expect((await exchange(talk(4, 30), (tokens) => tokens)).window).toBe(4096);
  });
});

describe("an empty reply at a full window", () => {
  it("is not assumed if the server has counted reasoning apart", async () => {
    const { state, server, compactor, send } = setUpServer();
    const choices = [{ index: 0, message: { role: "assistant", content: "" }, finish_reason: "length" }];
    state.queue.push(() =>
      json({ choices, usage: { prompt_tokens: 9800, completion_tokens: 0, total_tokens: 9900 } }),
    );
    await expect(compactor.send(talk(1, 30), server.transmit)).resolves.toMatchObject({ choices });
    expect(await send(talk(1, 30))).toBe(true);
  });

  it("is retried with a smaller view, so that the caller gets an answer", async () => {
    const { state, server, compactor } = setUpServer({ window: undefined });
    const choices = [{ index: 0, message: { role: "assistant", content: "" }, finish_reason: "length" }];
    state.queue.push(() => json({ choices, usage: { prompt_tokens: 8191, completion_tokens: 1 } }));
    const reply = await compactor.send(talk(1, 30), server.transmit);
    expect(reply.usage.prompt_tokens).toBeLessThan(8192 / 2);
    expect((await compactor.prepare(talk(1, 31))).report.window).toBe(8192);
  });
});
