import { createCompactor, isCompactionError } from "@contextfold/core";
import { openaiChat } from "@contextfold/openai";
import { describe, expect, it, vi } from "vitest";
import { prose } from "../../support/text.ts";

const chat = (turns) => ({
  model: "m",
  messages: Array.from({ length: 2 * turns + 1 }, (_, index) => ({
    role: index % 2 ? "assistant" : "user",
    content: `Message ${index}. ${prose(150, index)}`,
  })),
});

/** A compactor whose summarizer answers only while it is let through. */
function slow(options = {}) {
  let gate = Promise.withResolvers();
  const [prompts, events] = [[], []];
  const summarizer = async ({ prompt, signal }) => {
    const number = prompts.push(prompt);
    await gate.promise;
    signal.throwIfAborted();
    return `Goal: count the lamps, call ${number}.`;
  };
  const onEvent = (event) => events.push(event);
  const compactor = createCompactor({
    provider: openaiChat(),
    window: 6000,
    summarizer,
    summary: { deadlineMs: 200 },
    onEvent,
    ...options,
  });
  const finish = async () => {
    gate.resolve();
    await vi.waitUntil(() => events.at(-1).type === "background", { timeout: 20_000 });
  };
  const hold = () => {
    gate = Promise.withResolvers();
  };
  return { compactor, prompts, events, finish, hold };
}

describe("a summary that misses its deadline", () => {
  it("leaves the request to the digest, is finished even after an abort, and is not paid for twice", async () => {
    const { compactor, prompts, events, finish } = slow();
    const controller = new AbortController();
    const { request, report } = await compactor.prepare(chat(18), { signal: controller.signal });
    expect(report.warnings.map(({ code }) => code)).toEqual(["summary-late"]);
    expect(report.compaction).toMatchObject({ strategy: "keep-window", summary: undefined });
    expect(report.tokens).toBeLessThan(report.threshold);

    controller.abort();
    await finish();
    expect(report.compaction.summarizer.calls + events.at(-1).calls).toBe(prompts.length);
    expect((await compactor.prepare(chat(18))).request).toEqual(request);
    expect((await compactor.prepare(chat(34))).report.compaction.summary).toContain("count the lamps");
    expect(prompts.filter((prompt) => prompt.includes("Message 3. "))).toHaveLength(1);
  });

  it("stands in for the next one if that is late too", async () => {
    const { compactor, prompts, finish, hold } = slow();
    await compactor.prepare(chat(18));
    await finish();
    const last = prompts.length;
    hold();
    const { request } = await compactor.prepare(chat(34));
    expect(JSON.stringify(request)).toContain(`count the lamps, call ${last}.`);
    await finish();
  });

  it('is an error with fallback "none"', async () => {
    const { compactor, finish } = slow({ fallback: "none" });
    await expect(compactor.prepare(chat(30))).rejects.toSatisfy((error) =>
      isCompactionError(error, "summary-failed"),
    );
    await finish();
  });
});
