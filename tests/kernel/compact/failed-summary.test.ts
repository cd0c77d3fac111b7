import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  call,
  recorder,
  recordOf,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolSteps,
} from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";
import { failing, loop, outage, withSummarizer } from "./support.ts";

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
