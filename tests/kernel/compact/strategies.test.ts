import { describe, expect, it } from "vitest";
import { recorder, setUp, TASK, toolLoop } from "../../support/conversation.ts";
import { DIALECTS, messages } from "../../support/dialects/index.ts";
import { expectSound } from "../../support/promise.ts";
import { prose } from "../../support/text.ts";

describe.each(DIALECTS)("the built-in strategies, for $name", (dialect) => {
  it("report sizes, and what stood in for what", async () => {
    const { compactor, events } = setUp(dialect, { strategy: "provider-native", prune: false });
    const { report } = await compactor.prepare(toolLoop(dialect, 40));
    expect(report.compaction).toMatchObject({
      trigger: "pressure",
      strategy: "keep-window",
      fallbacks: [
        { strategy: "provider-native", outcome: "declined" },
        { strategy: "head-summarize", outcome: "declined" },
      ],
      tokensAfter: report.tokens,
    });
    expect(events).toEqual([
      { type: "start", id: expect.any(Number), trigger: "pressure", tokens: report.compaction.tokensBefore },
      { type: "end", id: events[0].id, report },
    ]);
    expect(JSON.stringify(events)).not.toMatch(/billing|«|src\//);
  });
});

describe("a caller's own strategy", () => {
  const run = (compact, options = {}) =>
    setUp(messages, { prune: false, strategy: { name: "mine", compact }, ...options }).compactor.prepare(
      toolLoop(messages, 40),
    );

  it("is given the head, and supplies what stands in for it", async () => {
    let given: unknown;
    const { request, report } = await run((input) => {
      given = input;
      return { summary: `${input.rounds.length} rounds went by.` };
    });
    expect(given).toMatchObject({ trigger: "pressure", summarize: undefined, compactNatively: undefined });
    expect(given.rounds[0]).toMatchObject({ index: 0, items: [{ role: "user", content: TASK }] });
    expect(given.rounds[1].text).toContain("«end 0»");
    expect(report.compaction).toMatchObject({
      strategy: "mine",
      summary: `${given.rounds.length} rounds went by.`,
    });
    expectSound(messages, request, 8000, TASK);
  });

  it("may summarize only the rounds that it chooses", async () => {
    const { summarizer, prompts } = recorder();
    await run(async ({ rounds, summarize }) => ({ summary: await summarize(rounds.slice(3, 5)) }), {
      summarizer,
    });
    expect(prompts.join().match(/«start \d+»/g)).toEqual(["«start 2»", "«start 3»"]);
  });

  it.each([
    ["declines", () => undefined, "declined"],
    ["throws", () => Promise.reject(new Error("secret")), "failed"],
    ["ignores its budget", () => ({ summary: prose(7000) }), "failed"],
    ["returns nonsense", () => 42, "failed"],
  ])("cannot break the promise when it %s", async (_fault, compact, outcome) => {
    const { request, report } = await run(compact);
    expectSound(messages, request, 8000, TASK);
    expect(report.compaction.strategy).toBe("keep-window");
    expect(report.compaction.fallbacks[0]).toMatchObject({ strategy: "mine", outcome });
    expect(JSON.stringify(report)).not.toContain("secret");
  });
});
