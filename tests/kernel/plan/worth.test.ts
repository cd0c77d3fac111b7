import { describe, expect, it } from "vitest";
import { isWorthCommitting, isWorthCutting } from "../../../packages/core/src/plan/worth.ts";

describe("isWorthCutting", () => {
  // A cut must free 5% of the view, which is 4,000 tokens here. A record starts at 150 tokens, and is expected to grow
  // by half of what is removed until it fills its budget of 21,500.
  const budget = { maxTokens: 100_000, room: 72_000, digest: 13_500, summary: 8000 };
  const usual = { viewTokens: 80_000, record: 0, tail: 18_000 };

  it.each([
    ["a large head", { removed: 50_000 }, true],
    ["an empty head", { removed: 0 }, false],
    ["a head that just pays for the first record", { removed: 8300 }, true],
    ["a head that just fails to", { removed: 8298 }, false],
    ["a head that just pays for the growth of a record", { removed: 8000, record: 5000 }, true],
    ["a head that just fails to pay for that growth", { removed: 7998, record: 5000 }, false],
    ["a smaller head if the record cannot grow", { removed: 4000, record: 21_500 }, true],
    ["an empty head if the record is far over its budget", { removed: 0, record: 30_000 }, true],
    ["a small head if it frees a quarter of a small room", { removed: 2300, room: 4000 }, true],
    ["a head that frees 5% of the ceiling", { viewTokens: 400_000, removed: 10_300, tail: 380_000 }, true],
    ["a small head before a huge tail", { viewTokens: 400_000, removed: 2000, tail: 380_000 }, false],
    ["a small head that leaves the tail no room", { viewTokens: 110_000, removed: 2000, tail: 25_000 }, true],
    ["an empty head that leaves the tail no room", { viewTokens: 110_000, removed: 0, tail: 25_000 }, false],
    ["a small head in a crowded view that fits", { viewTokens: 100_000, removed: 2000, tail: 5000 }, false],
  ])("judges %s, %j, as %s", (_, { room = budget.room, ...estimate }, expected) => {
    expect(isWorthCutting({ ...usual, ...estimate }, { ...budget, room })).toBe(expected);
  });
});

describe("isWorthCommitting", () => {
  /** Each letter of `items` stands for one item of the view. */
  const candidate = ({ items = "abc", tokens = 1000, instructions = undefined }) => ({
    layout: { instructions },
    view: { entries: [...items].map((hash) => ({ hash })), estimate: tokens, tokens },
  });
  const judge = (commit, after, { isOptional = true, ceiling = 2000, hadFallback = false } = {}) =>
    isWorthCommitting(
      { policy: { commit, isOptional }, capacity: { ceiling } },
      candidate({}),
      candidate(after),
      hadFallback,
    );

  it.each([
    ["frees 5%", { items: "xc", tokens: 950 }, {}, true],
    ["frees less", { items: "xc", tokens: 951 }, {}, false],
    ["frees 5% by shortening an item", { items: "aBc", tokens: 950 }, {}, true],
    ["frees 5% by dropping the last item", { items: "ab", tokens: 950 }, {}, true],
    ["frees less, but is not optional", { items: "xc", tokens: 999 }, { isOptional: false }, true],
    ["frees less, but began above the ceiling", { items: "xc", tokens: 999 }, { ceiling: 999 }, true],
    ["frees less, and began at the ceiling", { items: "xc", tokens: 999 }, { ceiling: 1000 }, false],
    ["is not optional, but changes nothing", {}, { isOptional: false }, false],
  ])('under "if-useful", judges a compaction that %s', (_, after, context, expected) => {
    expect(judge("if-useful", after, context)).toBe(expected);
  });

  it.each([
    ["frees one token", { items: "xc", tokens: 999 }, true],
    ["changes the view but frees nothing", { items: "xc" }, false],
    ["changes nothing", {}, false],
    ["only brings new instructions", { instructions: "Keep the ids." }, true],
  ])('under "if-smaller", judges a compaction that %s', (_, after, expected) => {
    expect(judge("if-smaller", after, { isOptional: false })).toBe(expected);
  });

  it.each([
    ["changes nothing", {}, {}, true],
    ["changes nothing because a summary failed", {}, { hadFallback: true }, false],
    ["changes nothing after a failure, but cannot wait", {}, { hadFallback: true, isOptional: false }, true],
    ["enlarges the view after a failure", { items: "xbc", tokens: 1100 }, { hadFallback: true }, true],
  ])('under "always", judges a compaction that %s', (_, after, context, expected) => {
    expect(judge("always", after, context)).toBe(expected);
  });
});
