import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  call,
  chatSteps,
  recorder,
  recordOf,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "./support/conversation.ts";
import { messages } from "./support/dialects/index.ts";
import { expectSound } from "./support/promise.ts";
import { prose } from "./support/text.ts";

// With pruning off, 19 steps are above the threshold and 24 above the ceiling.
const loop = (steps) => toolLoop(messages, steps);
const withSummarizer = (answer, options = {}) => {
  const { summarizer, prompts } = recorder(answer);
  return {
    prompts,
    ...setUp(messages, { summarizer: { summarize: summarizer, window: 100_000 }, prune: false, ...options }),
  };
};
const outage = Object.assign(new Error("429 key sk-123 is over its rate limit"), { status: 429 });
const failing = () => Promise.reject(outage);

describe("a failed summary", () => {
  it("leaves the view as it was under the ceiling, and is not tried on each step of the loop", async () => {
    const { compactor, prompts, events } = withSummarizer(failing);
    for (const steps of [19, 19, 20, 21]) {
      const request = loop(steps);
      expect((await compactor.prepare(request)).request).toBe(request);
    }
    expect(prompts).toHaveLength(1);
    expect(JSON.stringify(events)).toMatch(/^(?!.*sk-123).*rate-limit/);
  });

  it("is not tried again for a reminder that follows each step", async () => {
    const { compactor, prompts } = withSummarizer(failing);
    for (const steps of [18, 19, 20]) {
      await compactor.prepare(
        requestOf(messages, [
          { user: TASK },
          ...toolSteps(steps),
          { calls: [call(steps)], note: "Mind the rules." },
        ]),
      );
    }
    expect(prompts).toHaveLength(1);
  });

  it("stops the chunks that are still waiting", async () => {
    const { summarizer, prompts } = recorder(failing);
    await setUp(messages, { summarizer, summary: { concurrency: 2 } }).compactor.prepare(loop(300));
    expect(prompts).toHaveLength(2);
  });

  it("is tried again on a new user turn", async () => {
    const { compactor, prompts } = withSummarizer(failing);
    await compactor.prepare(loop(19));
    await compactor.prepare(
      requestOf(messages, [{ user: TASK }, ...toolSteps(19), { say: "Done." }, { user: TASK }]),
    );
    expect(prompts).toHaveLength(2);
  });

  it("is tried again at the ceiling, and only then falls back, keeping the last good summary", async () => {
    let answer = () => "The queue is called jobs-eu.";
    const { compactor } = withSummarizer(() => answer());
    await compactor.prepare(loop(19));
    answer = failing;
    expect((await compactor.prepare(loop(33))).report).toMatchObject({
      compacted: false,
      warnings: [{ code: "summary-failed" }],
    });
    const { request, report } = await compactor.prepare(loop(40));
    expect(report.compaction).toMatchObject({
      strategy: "keep-window",
      fallbacks: [{ strategy: "head-summarize", outcome: "failed" }],
    });
    expect(recordOf(messages, request)).toMatch(/summary ends before the newest activity.*jobs-eu/s);
    expect(textOf(request)).not.toContain("429");
  });

  it("makes a manual compaction throw, and leaves the view as it was", async () => {
    const { compactor } = withSummarizer(failing);
    const request = loop(12);
    await expect(compactor.compact(request)).rejects.toMatchObject({ code: "summary-failed", cause: outage });
    expect((await compactor.prepare(request)).request).toBe(request);
  });

  it("throws its cause at the ceiling, and commits nothing, with no fallback", async () => {
    const written = [];
    const store = { ...memoryStore(), put: async (checkpoint) => written.push(checkpoint) && checkpoint };
    const { compactor } = withSummarizer(failing, { fallback: "none", store });
    expect((await compactor.prepare(loop(19))).report.compacted).toBe(false);
    await expect(compactor.prepare(loop(30))).rejects.toMatchObject({
      code: "summary-failed",
      cause: outage,
    });
    expect(written).toEqual([]);
  });

  it("cuts nothing with no summarizer and no fallback", async () => {
    const { compactor } = setUp(messages, { fallback: "none", prune: false });
    expect((await compactor.prepare(loop(19))).report.compacted).toBe(false);
    await expect(compactor.prepare(loop(30))).rejects.toMatchObject({ code: "cannot-fit" });
  });
});

describe("concurrent callers", () => {
  it("share one compaction", async () => {
    const { compactor, prompts, ofType } = withSummarizer(undefined);
    const results = await Promise.all([1, 2, 3].map(() => compactor.prepare(loop(19))));
    expect([prompts.length, ofType("start").length, ofType("end").length]).toEqual([1, 1, 1]);
    for (const result of results) expect(result).toEqual(results[0]);
  });

  it("share one failure", async () => {
    const { compactor, prompts } = withSummarizer(failing, { fallback: "none" });
    const results = await Promise.allSettled([1, 2, 3, 4, 5].map(() => compactor.prepare(loop(30))));
    expect(results.map(({ reason }) => reason.code)).toEqual(Array(5).fill("summary-failed"));
    expect(prompts).toHaveLength(1);
  });

  it("wait for a manual compaction, but do not take its failure for theirs", async () => {
    const { compactor, events } = withSummarizer(failing);
    const results = await Promise.allSettled([compactor.compact(loop(19)), compactor.prepare(loop(19))]);
    expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
    expect(events.map(({ type }) => type).filter((type) => /start|end/.test(type))).toEqual([
      "start",
      "end",
      "start",
      "end",
    ]);
  });

  it("each get a view that fits their own instructions", async () => {
    const { compactor } = withSummarizer(undefined);
    const [huge, , long] = await Promise.allSettled(
      [9000, 0, 6000].map((tokens) => compactor.prepare({ ...loop(30), system: prose(tokens) })),
    );
    expect(huge.reason.code).toBe("cannot-fit");
    expectSound(messages, long.value.request, 8000, TASK);
  });

  it("are not failed by the abort of the one who started it", async () => {
    const gate = Promise.withResolvers();
    const started = Promise.withResolvers();
    const { compactor, prompts } = withSummarizer(() => started.resolve() ?? gate.promise);
    const controller = new AbortController();
    const [leaver, stayer] = [
      compactor.prepare(loop(19), { signal: controller.signal }),
      compactor.prepare(loop(19)),
    ];
    await started.promise;
    controller.abort(new Error("left"));
    await expect(leaver).rejects.toThrow("left");
    gate.resolve("Notes.");
    expect((await stayer).report.compaction.summary).toBe("Notes.");
    expect(prompts).toHaveLength(1);
  });

  it("stop the summarizer when the last one aborts, end the event, and hold no lock", async () => {
    const controller = new AbortController();
    let signal: AbortSignal | undefined;
    const { compactor, ofType } = withSummarizer((_prompt, request) => {
      if (signal) return "Notes.";
      signal = request.signal;
      controller.abort();
      return new Promise(() => {});
    });
    await expect(compactor.prepare(loop(19), { signal: controller.signal })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(signal.aborted).toBe(true);
    expect(ofType("end")).toMatchObject([{ error: { code: "aborted" } }]);
    expect((await compactor.prepare(loop(19))).report.compaction.summary).toBe("Notes.");
  });
});

describe("guards", () => {
  it.each([
    ["throws", () => expect.unreachable()],
    ["rejects", () => Promise.reject(new Error("listener"))],
  ])("ignore a listener that %s", async (_fault, onEvent) => {
    expect(
      (await withSummarizer(undefined, { onEvent }).compactor.prepare(loop(30))).report.compaction.strategy,
    ).toBe("head-summarize");
  });

  it("stop calling the model after three compactions in quick succession, until the pace recovers", async () => {
    const { compactor, ofType } = withSummarizer(undefined);
    const steps = [{ user: TASK }];
    const advance = async (tokens) => {
      steps.push({ calls: [call(steps.length, tokens)] });
      expectSound(messages, (await compactor.prepare(requestOf(messages, steps))).request, 8000, TASK);
    };
    for (let step = 0; step < 12; step++) await advance(4000);
    const strategies = () => ofType("end").map(({ report }) => report.compaction.strategy);
    expect(strategies().slice(0, 6)).toEqual([
      ...Array(4).fill("head-summarize"),
      "keep-window",
      "keep-window",
    ]);
    expect(ofType("end").at(-1).report).toMatchObject({
      warnings: [{ code: "thrashing" }],
      compaction: { summarizer: { calls: 0 } },
    });
    for (let step = 0; step < 10; step++) await advance(300);
    expect(strategies().at(-1)).toBe("head-summarize");
  });

  it.each([
    ["prepare", 2],
    ["compact", 4],
  ])("bound the passes of %s when the count never comes down", async (method, passes) => {
    let counts = 0;
    const { compactor } = setUp(messages, { counter: { countRequest: () => 9000 + counts++ } });
    await expect(
      compactor[method](requestOf(messages, [...chatSteps(30), { user: TASK }, ...toolSteps(3)])),
    ).rejects.toMatchObject({ code: "cannot-fit" });
    expect(counts).toSatisfy((total) => total >= 2 && total <= 1 + passes);
  });

  it("go again when an exact count shows that the first pass landed too high", async () => {
    const { compactor } = setUp(messages, {
      prune: false,
      counter: { countText: (text) => text.length * 0.55 },
    });
    const { report } = await compactor.prepare(loop(100));
    expect(report.tokens).toBeLessThanOrEqual(6400);
  });
});
