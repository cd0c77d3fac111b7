import { describe, expect, it } from "vitest";
import { judgeCount, judgeOverflow, overflowIn } from "../../../packages/core/src/measure/evidence.ts";

describe("judgeOverflow", () => {
  const rejected = { tokens: 50_000, estimate: 40_000, window: 100_000, maxOutput: 4000 };

  it.each([
    ["a stated window that explains the error", { limit: 32_000 }, { window: 32_000 }],
    ["nothing if the known window explains it", { tokens: 97_000 }, {}],
    ["nothing if the stated count explains it", { actual: 101_000 }, {}],
    ["the estimate if nothing explains it", {}, { rejectedEstimate: 40_000 }],
    [
      "both if the stated window does not explain it",
      { limit: 64_000 },
      { window: 64_000, rejectedEstimate: 40_000 },
    ],
    ["no window from a figure that is too small for one", { limit: 255 }, { rejectedEstimate: 40_000 }],
    ["nothing from a tiny request", { tokens: 1023, estimate: 1023 }, {}],
    ["nothing from a request of unknown size", { estimate: undefined }, {}],
    [
      "any window from a request of unknown size",
      { tokens: 30, estimate: undefined, limit: 32_000 },
      { window: 32_000 },
    ],
  ])("compacts, and learns %s", (_, overflow, learned) => {
    expect(judgeOverflow({ ...rejected, ...overflow })).toEqual({
      learned,
      isCredible: true,
      mustCompact: true,
    });
  });

  it.each([
    ["window", { tokens: 30, estimate: 30, limit: 4097, maxOutput: 500 }, {}],
    ["size", { limit: 100_000, actual: 150_000 }, { rejectedEstimate: 40_000 }],
  ])("does not believe a %s that the request cannot have reached", (_, overflow, learned) => {
    expect(judgeOverflow({ ...rejected, ...overflow })).toEqual({
      learned,
      isCredible: false,
      mustCompact: true,
    });
  });

  it.each([
    ["a stated count shows that the prompt is small", { actual: 50_000 }, {}, false],
    ["a stated window shows that the prompt is small", { limit: 100_000 }, { window: 100_000 }, false],
    ["the prompt takes more than half of the window", { actual: 50_001 }, {}, true],
    ["the error states no figures", {}, {}, true],
  ])("blames an output allowance of most of the window, when %s", (_, figures, learned, mustCompact) => {
    expect(judgeOverflow({ ...rejected, maxOutput: 90_000, ...figures })).toMatchObject({
      learned: { ...learned, excessOutput: 0 },
      mustCompact,
    });
  });
});

describe("overflowIn", () => {
  it.each([
    [
      "was cut off at once",
      { inputTokens: 8191, cutOffAfter: 1 },
      undefined,
      { kind: "overflow", limit: 8192 },
    ],
    ["ended by itself", { inputTokens: 8191 }, undefined, undefined],
    ["spent its allowance on reasoning", { inputTokens: 8191, cutOffAfter: 500 }, 500, undefined],
    ["was allowed only one token", { inputTokens: 8191, cutOffAfter: 1 }, 1, undefined],
  ])("reads a reply that %s", (_, usage, maxOutput, expected) => {
    expect(overflowIn(usage, maxOutput)).toEqual(expected);
  });
});

describe("judgeCount", () => {
  /** By default, the view is estimated at 10,000 tokens, and all of it is text. */
  const judge = ({ sent = 10_000, expected = sent, ...count }, known = {}) =>
    judgeCount({ sent, expected, growth: undefined, possible: 45_000, window: 100_000, ...count }, known);

  it.each([
    ["matches the estimate", { reported: 10_000 }],
    ["is far above the estimate", { reported: 30_000 }],
    ["is 60% of the estimate", { reported: 6000 }],
    ["is low in a tiny request", { sent: 300, reported: 100 }],
    ["is low because little of the view is text", { expected: 3000, reported: 3000 }],
    [
      "rose by a quarter of what was added",
      { reported: 9000, growth: { added: 1000, text: 1000, rise: 250 } },
    ],
    ["stood still while little was added", { reported: 9000, growth: { added: 199, text: 199, rise: 0 } }],
  ])("trusts a count that %s", (_, count) => {
    expect(judge(count)).toEqual({ kind: "trusted" });
  });

  it("trusts a low count that follows the prompt, as that of an efficient tokenizer does", () => {
    expect(judge({ reported: 5000 }, { suspect: { sent: 8000, reported: 4000 } })).toEqual({
      kind: "trusted",
    });
  });

  it("doubts a count that no tokenizer could give", () => {
    expect(judge({ reported: 45_001 }).kind).toBe("doubtful");
  });

  it("doubts a count that jumps, until a second one is as high", () => {
    const jump = { reported: 20_000, growth: { added: 500, text: 500, rise: 10_500 } };
    const { kind, suspect } = judge(jump);
    expect([kind, judge(jump, { suspect }).kind]).toEqual(["doubtful", "trusted"]);
  });

  it("gives up on counts that are too low even for a prompt within the supposed window", () => {
    expect(judge({ sent: 3000, reported: 1100 }, { truncatedAt: 4000 }).kind).toBe("unreliable");
  });

  const stoodStill = (added) => ({ reported: 8000, growth: { added, text: added, rise: 0 } });

  it.each([
    ["stood still once", stoodStill(2000), undefined, "doubtful"],
    ["stood still twice, within a small gap", stoodStill(1000), { sent: 9500, reported: 8000 }, "doubtful"],
    ["is far too low, for the first time", { reported: 5999 }, undefined, "truncated"],
    [
      "is far too low, and far from the last one",
      { reported: 3000 },
      { sent: 9000, reported: 4000 },
      "truncated",
    ],
    ["is twice too small for a window", { reported: 1000 }, { sent: 9000, reported: 1000 }, "truncated"],
    ["is 50% twice, for the same request", { reported: 5000 }, { sent: 10_000, reported: 5000 }, "truncated"],
  ])("suspects a count that %s, but infers no window", (_, count, suspect, kind) => {
    expect(judge(count, { suspect })).toEqual({ kind, suspect: { sent: 10_000, reported: count.reported } });
  });

  it.each([
    ["stood still twice", stoodStill(2000), { suspect: { sent: 9000, reported: 8000 } }, 8000],
    ["is far too low twice", { reported: 4096 }, { suspect: { sent: 9000, reported: 4096 } }, 4096],
    [
      "fell a little short of the last one",
      { reported: 3500 },
      { suspect: { sent: 9000, reported: 4000 } },
      4000,
    ],
    [
      "is under 50% twice, for the same request",
      { reported: 4999 },
      { suspect: { sent: 10_000, reported: 4999 } },
      4999,
    ],
  ])("infers a window from a count that %s", (_, count, known, truncatedAt) => {
    expect(judge(count, known)).toMatchObject({ kind: "truncated", truncatedAt });
  });
});
