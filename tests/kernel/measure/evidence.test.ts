// A member that is `undefined` makes the model forget it, so these tests compare strictly.
import { describe, expect, it } from "vitest";
import {
  judgeCount,
  learnFromAcceptance,
  learnFromOverflow,
} from "../../../packages/core/src/measure/evidence.ts";

describe("learnFromOverflow", () => {
  const rejected = { tokens: 50_000, estimate: 40_000, window: 100_000, maxOutput: 4000 };

  it.each([
    ["a stated window that explains the error", { limit: 32_000 }, {}, { window: 32_000 }],
    ["the smaller of two stated windows", { limit: 32_000 }, { window: 16_000 }, { window: 16_000 }],
    ["nothing if the known window explains it", { tokens: 97_000 }, {}, {}],
    ["nothing if the stated count explains it", { actual: 120_000 }, {}, {}],
    ["the estimate if nothing explains it", {}, {}, { rejectedEstimate: 40_000 }],
    [
      "both if the stated window does not explain it",
      { limit: 64_000 },
      {},
      { window: 64_000, rejectedEstimate: 40_000 },
    ],
    ["no window from a figure that is too small for one", { limit: 255 }, {}, { rejectedEstimate: 40_000 }],
    ["the smaller of two rejected estimates", {}, { rejectedEstimate: 30_000 }, { rejectedEstimate: 30_000 }],
    ["nothing from a tiny request", { tokens: 1023, estimate: 1023 }, {}, {}],
    ["nothing from a request of unknown size", { estimate: undefined }, {}, {}],
    ["nothing if a much larger request was accepted", {}, { acceptedEstimate: 50_001 }, {}],
    [
      "the estimate if only a slightly larger request was accepted",
      {},
      { acceptedEstimate: 50_000 },
      { rejectedEstimate: 40_000 },
    ],
  ])("compacts, and learns %s", (_, overflow, known, learned) => {
    expect(learnFromOverflow({ ...rejected, ...overflow }, known)).toStrictEqual({
      learned,
      mustCompact: true,
    });
  });

  it.each([
    ["a stated count shows that the prompt is small", { actual: 50_000 }, {}, false],
    ["a stated window shows that the prompt is small", { limit: 100_000 }, { window: 100_000 }, false],
    ["the prompt takes more than half of the window", { actual: 50_001 }, {}, true],
    ["the error states no figures", {}, {}, true],
  ])("blames an output allowance of most of the window, when %s", (_, figures, learned, mustCompact) => {
    expect(learnFromOverflow({ ...rejected, maxOutput: 90_000, ...figures }, {})).toStrictEqual({
      learned: { ...learned, reservesOutput: true },
      mustCompact,
    });
  });
});

describe("learnFromAcceptance", () => {
  it.each([
    ["raises the largest accepted estimate", { acceptedEstimate: 7999 }, { acceptedEstimate: 8000 }],
    ["notes the first accepted estimate", { acceptedEstimate: undefined }, { acceptedEstimate: 8000 }],
    ["does not lower the largest accepted estimate", {}, {}],
    ["withdraws a rejection of the same size", { rejectedEstimate: 8000 }, { rejectedEstimate: undefined }],
    ["keeps a rejection of a larger size", { rejectedEstimate: 8001 }, {}],
    ["withdraws a truncation far below the count", { truncatedAt: 7999 }, { truncatedAt: undefined }],
    ["keeps a truncation near the count", { truncatedAt: 8000 }, {}],
    [
      "withdraws a suspect count far below this one",
      { suspect: { sent: 20_000, reported: 7999 } },
      { suspect: undefined },
    ],
    ["keeps a suspect count near this one", { suspect: { sent: 20_000, reported: 8000 } }, {}],
    ["keeps a window that an error stated", { window: 4096 }, {}],
  ])("with an estimate of 8,000 and a count of 10,000, %s", (_, known, learned) => {
    expect(learnFromAcceptance(8000, 10_000, { acceptedEstimate: 9000, ...known })).toStrictEqual(learned);
  });
});

describe("judgeCount", () => {
  /** By default, the view is estimated at 10,000 tokens, and all of it is text. */
  const judge = ({ sent = 10_000, expected = sent, ...count }, known = {}) =>
    judgeCount({ sent, expected, growth: undefined, ...count }, known);

  it.each([
    ["matches the estimate", { reported: 10_000 }],
    ["is far above the estimate", { reported: 30_000 }],
    ["is 60% of the estimate", { reported: 6000 }],
    ["is low in a tiny request", { sent: 300, reported: 100 }],
    ["is low because little of the view is text", { expected: 3000, reported: 3000 }],
    ["rose by a quarter of what was added", { reported: 9000, growth: { added: 1000, rise: 250 } }],
    ["stood still while little was added", { reported: 9000, growth: { added: 199, rise: 0 } }],
  ])("trusts a count that %s", (_, count) => {
    expect(judge(count)).toStrictEqual({ kind: "trusted", learned: {} });
  });

  it("trusts a low count that follows the prompt, as that of an efficient tokenizer does", () => {
    expect(judge({ reported: 5000 }, { suspect: { sent: 8000, reported: 4000 } })).toStrictEqual({
      kind: "trusted",
      learned: { suspect: undefined },
    });
  });

  const stoodStill = (added) => ({ reported: 8000, growth: { added, rise: 0 } });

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
    expect(judge(count, { suspect })).toStrictEqual({
      kind,
      learned: { suspect: { sent: 10_000, reported: count.reported } },
    });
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
    [
      "is above a window that was inferred before",
      { reported: 4096 },
      { suspect: { sent: 9000, reported: 4096 }, truncatedAt: 4000 },
      4000,
    ],
  ])("infers a window from a count that %s", (_, count, known, truncatedAt) => {
    expect(judge(count, known)).toStrictEqual({
      kind: "truncated",
      learned: { suspect: { sent: 10_000, reported: count.reported }, truncatedAt },
    });
  });
});
