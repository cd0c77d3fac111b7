import { isCompactionError, memoryStore } from "@contextfold/core";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { chatSteps, requestOf, setUp, TASK, textOf } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const SECOND = 1000;
const request = requestOf(messages, [...chatSteps(21), { user: TASK }]);
const never = () => new Promise(() => {});
const after = (ms, value?) => new Promise((resolve) => setTimeout(resolve, ms, value));

/** A store with leases, and what its workers have paid for. */
function fleet() {
  const leases = new Map();
  const store = {
    ...memoryStore(),
    async lease(key, holder, ms) {
      const held = leases.get(key);
      if (held?.until > Date.now() && held.holder !== holder) return false;
      leases.set(key, { holder, until: Date.now() + ms });
      return true;
    },
  };
  const prompts: string[] = [];

  function worker({ takes = SECOND, lease = store.lease, find = store.find, ...options } = {}) {
    async function summarizer({ prompt }) {
      const serial = prompts.push(prompt);
      return after(takes, `Goal: move the billing jobs. Note ${serial}.`);
    }
    return setUp(messages, { store: { ...store, lease, find }, summarizer, ...options });
  }
  const held = () => [...leases.values()].filter(({ until }) => until > Date.now()).length;
  return { store, worker, prompts, held };
}

/** Runs the clock until the work ends, and resolves to its value or error. */
async function finish(work, withinMs) {
  const ended = [];
  const end = (outcome) => ended.push(outcome);
  work.then(end, end);
  for (let ms = 0; ended.length === 0 && ms < withinMs; ms += 50) await vi.advanceTimersByTimeAsync(50);
  expect(ended, `done within ${withinMs} ms`).toHaveLength(1);
  return ended[0];
}

/** Starts each piece of work a moment after the one before. */
function inOrder(...starts) {
  return Promise.all(starts.map((start, index) => after(100 * index).then(start)));
}

function expectPaired(...workers) {
  for (const { ofType } of workers)
    expect(ofType("end").map(({ id }) => id)).toEqual(ofType("start").map(({ id }) => id));
}

const expectOnce = (prompts) => expect(prompts).toEqual([...new Set(prompts)]);

describe("a lease", () => {
  it("is renewed through a slow summary, which the other worker then adopts", async () => {
    const { worker, prompts, held } = fleet();
    const workers = [worker({ takes: 40 * SECOND }), worker()];
    const starts = workers.map((each) => () => each.compactor.prepare(request));
    const [first, second] = await finish(inOrder(...starts), 100 * SECOND);

    expect(first.report.compaction.strategy).toBe("head-summarize");
    expect(second.request).toEqual(first.request);
    expectOnce(prompts);
    expect(workers.map(({ ofType }) => ofType("start").length)).toEqual([1, 0]);
    expectPaired(...workers);
    expect([held(), vi.getTimerCount()]).toEqual([0, 0]);
  });

  it("is renewed while its holder looks in a slow store", async () => {
    const { worker, store, held } = fleet();
    const find = (keys) => after(8 * SECOND).then(() => store.find(keys));
    const work = worker({ find }).compactor.prepare(request);
    await vi.advanceTimersByTimeAsync(15 * SECOND);
    expect(held()).toBe(1);
    await finish(work, 10 * SECOND);
  });

  it("is given up when the summary fails, so that the next worker starts at once", async () => {
    const { worker, held } = fleet();
    const summarizer = () => after(500).then(() => Promise.reject(new Error("No credit.")));
    const [failing, next] = [worker({ summarizer }), worker({ takes: 100 })];
    const [error, prepared] = await finish(
      inOrder(
        () => failing.compactor.compact(request).catch((error) => error),
        () => next.compactor.prepare(request),
      ),
      3 * SECOND,
    );
    expect(isCompactionError(error, "summary-failed")).toBe(true);
    expect(prepared.report.compaction.strategy).toBe("head-summarize");
    expect(held()).toBe(0);
    expectPaired(failing, next);
  });

  it.each([
    ["during the summary", 0],
    ["while the lease is being granted", 300],
  ])("is given up on an abort %s", async (_when, delay) => {
    const { worker, store, held } = fleet();
    const lease = async (...asked) => after(delay, await store.lease(...asked));
    const holder = worker({ lease });
    const controller = new AbortController();
    const work = holder.compactor.prepare(request, { signal: controller.signal });
    await vi.advanceTimersByTimeAsync(200);
    expect(held()).toBeGreaterThan(0);
    controller.abort("Stop.");
    expect(await finish(work, 50)).toBe("Stop.");
    await vi.advanceTimersByTimeAsync(SECOND);
    expect([held(), vi.getTimerCount()]).toEqual([0, 0]);
    expectPaired(holder);
  });

  it("stays with its holder when a waiting worker aborts", async () => {
    const { worker, held } = fleet();
    const work = worker().compactor.prepare(request);
    await vi.advanceTimersByTimeAsync(100);
    const before = held();
    const controller = new AbortController();
    setTimeout(() => controller.abort("Stop."), 300);
    expect(await finish(worker().compactor.prepare(request, controller), 400)).toBe("Stop.");
    expect(held()).toBe(before);
    expect((await finish(work, 5 * SECOND)).report.compacted).toBe(true);
  });

  it("is not taken again by a renewal that was still on its way", async () => {
    const { worker, store, held } = fleet();
    const holders = new Set();
    async function lease(key, holder, ms) {
      if (ms > 0 && holders.has(holder)) await after(600);
      holders.add(holder);
      return store.lease(key, holder, ms);
    }
    await finish(worker({ lease, takes: 1400 }).compactor.prepare(request), 10 * SECOND);
    await vi.advanceTimersByTimeAsync(SECOND);
    expect(held()).toBe(0);
  });

  it("of a dead worker holds the others up for five seconds", async () => {
    const { worker, store, held } = fleet();
    const diesAt = Date.now() + 100;
    const lease = (...asked) => (Date.now() < diesAt ? store.lease(...asked) : never());
    void worker({ lease, summarizer: never }).compactor.prepare(request);
    await vi.advanceTimersByTimeAsync(100);
    expect(held()).toBeGreaterThan(1);

    const next = worker({ takes: 0 });
    const work = next.compactor.prepare(request);
    await vi.advanceTimersByTimeAsync(4.5 * SECOND);
    expect(next.events).toEqual([]);
    const { report } = await finish(work, SECOND);
    expect(report).toMatchObject({ compaction: { strategy: "head-summarize" }, warnings: [] });
  });

  it("on a compaction is waited for no longer than a stalled summary, however slow the store", async () => {
    const { worker, store } = fleet();
    const taken = [];
    const lease = (key, ...rest) => {
      taken.push(key);
      return key === taken[0] ? after(SECOND, false) : store.lease(key, ...rest);
    };
    const { compactor } = worker({ lease, summary: { stallMs: 10 * SECOND } });
    expect((await finish(compactor.prepare(request), 15 * SECOND)).report.compacted).toBe(true);
  });

  it.each([
    ["rejects", () => Promise.reject(new Error("Down.")), 3],
    ["throws", () => JSON.parse("{"), 3],
    ["hangs", never, 20],
  ])("that %s costs only a warning", async (_how, lease, seconds) => {
    const alone = fleet().worker({ lease });
    const { report } = await finish(alone.compactor.prepare(request), seconds * SECOND);
    expect(report.compaction.strategy).toBe("head-summarize");
    expect(report.warnings).toEqual([{ code: "store-failed", message: expect.stringMatching(/lease/) }]);
    expectPaired(alone);
  });

  it("that hangs on release holds the view up only briefly", async () => {
    const { worker, store } = fleet();
    const lease = (key, holder, ms) => (ms === 0 ? never() : store.lease(key, holder, ms));
    const { report } = await finish(worker({ lease, takes: 0 }).compactor.prepare(request), 4 * SECOND);
    expect(report.compacted).toBe(true);
  });

  it("is not asked for where no model is called", async () => {
    const lease = vi.fn();
    const { compactor } = fleet().worker({ lease, strategy: "keep-window" });
    expect((await finish(compactor.prepare(request), 50)).report.compacted).toBe(true);
    expect(lease).not.toHaveBeenCalled();
  });
});

describe("workers that share leases", () => {
  it("pay once for a native compaction", async () => {
    const { worker } = fleet();
    let calls = 0;
    const compact = () => {
      const content = [{ type: "compaction", content: `Native ${++calls}`, signature: "signed" }];
      return after(20 * SECOND, { items: [{ role: "assistant", content }] });
    };
    const provider = { ...messages.provider(), native: { origin: "here", compact } };
    const workers = [1, 2, 3].map(() => worker({ provider, strategy: "provider-native" }));
    const sent = await finish(
      Promise.all(workers.map((each) => each.compactor.prepare(request))),
      25 * SECOND,
    );
    expect(calls).toBe(1);
    expect(textOf(sent[0].request)).toContain("Native 1");
    for (const each of sent) expect(each.request).toEqual(sent[0].request);
    expectPaired(...workers);
  });

  it.each([
    ["an automatic compaction", (compactor) => compactor.prepare(request)],
    ["other instructions", (compactor) => compactor.compact(request, { instructions: "Keep the names." })],
  ])("do not let %s swallow a manual compaction", async (_other, start) => {
    const { worker, prompts } = fleet();
    const [first, second] = [worker(), worker()];
    const [theirs, ours] = await finish(
      inOrder(
        () => start(first.compactor),
        () => second.compactor.compact(request, { instructions: "Keep the dates." }),
      ),
      10 * SECOND,
    );
    expect(prompts.at(-1)).toContain("Keep the dates.");
    expect(textOf(ours.request)).toContain(`Note ${prompts.length}.`);
    expect(ours.report.checkpoint).not.toBe(theirs.report.checkpoint);
    expect((await finish(first.compactor.prepare(request), 50)).request).toEqual(ours.request);
    expectPaired(first, second);
  });

  it("pay once for the same manual compaction", async () => {
    const { worker, prompts } = fleet();
    const compact = () => worker().compactor.compact(request, { instructions: "Keep the dates." });
    const [first, second] = await finish(inOrder(compact, compact), 10 * SECOND);
    expect(second.request).toEqual(first.request);
    expectOnce(prompts);
  });
});
