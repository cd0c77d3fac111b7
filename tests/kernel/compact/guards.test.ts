import { describe, expect, it } from "vitest";
import { call, chatSteps, requestOf, setUp, TASK, toolSteps } from "../../support/conversation.ts";
import { messages } from "../../support/dialects/index.ts";
import { expectSound } from "../../support/promise.ts";
import { prose } from "../../support/text.ts";
import { loop, withSummarizer } from "./support.ts";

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

  it("do not take their own pause for a recovered pace", async () => {
    const { compactor } = withSummarizer(undefined);
    const steps = [{ user: TASK }];
    let pattern = "";
    for (let step = 0; step < 40; step++) {
      steps.push({ calls: [call(step, 450)] });
      const { report } = await compactor.prepare(
        requestOf(messages, steps, { system: prose(5700), maxOutput: 100 }),
      );
      pattern += report.compacted ? "C" : ".";
    }
    expect(pattern.slice(0, 10)).toContain("CCC");
    expect(pattern.slice(10)).not.toContain("CC");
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
