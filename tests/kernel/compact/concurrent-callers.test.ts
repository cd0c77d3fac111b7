import { describe, expect, it } from "vitest";
import { TASK } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";
import { expectSound } from "../../support/promise.ts";
import { prose } from "../../support/text.ts";
import { failing, loop, withSummarizer } from "./support.ts";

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
