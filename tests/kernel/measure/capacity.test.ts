import { describe, expect, it } from "vitest";
import {
  capacityOf,
  hardCapacityOf,
  knownLimits,
  outputLeft,
} from "../../../packages/core/src/measure/capacity.ts";

const USUAL = { limits: { window: 100_000 }, learned: {}, ratio: 1, maxOutput: undefined, threshold: 0.8 };

describe("capacityOf", () => {
  it.each([
    [{}, 100_000, 100_000, 80_000],
    [{ limits: undefined }, Infinity, Infinity, Infinity],
    // The output allowance is reserved, up to half of the window.
    [{ maxOutput: 10_000 }, 100_000, 90_000, 72_000],
    [{ maxOutput: 90_000 }, 100_000, 50_000, 40_000],
    [{ maxOutput: 128_000 }, 100_000, 75_000, 60_000],
    [{ limits: { window: 100_000, maxInput: 60_000 }, maxOutput: 10_000 }, 100_000, 60_000, 48_000],
    // What is learned can only lower a limit.
    [{ learned: { window: 32_000 } }, 32_000, 32_000, 25_600],
    [{ learned: { window: 200_000 } }, 100_000, 100_000, 80_000],
    [{ learned: { window: 32_000, truncatedAt: 4000 } }, 4000, 4000, 3200],
    // A rejected estimate is converted to the provider's tokens, and the ceiling lies just below it.
    [{ learned: { rejectedEstimate: 20_000 }, ratio: 1.5 }, 100_000, 29_999, 23_999],
    [{ limits: undefined, learned: { rejectedEstimate: 20_000 } }, Infinity, 19_999, 15_999],
    [{ threshold: false }, 100_000, 100_000, Infinity],
    [{ threshold: { tokens: 30_000 } }, 100_000, 100_000, 30_000],
    [{ threshold: { tokens: 500_000 } }, 100_000, 100_000, 100_000],
    [{ threshold: { tokens: 30_000 }, limits: undefined }, Infinity, Infinity, 30_000],
  ])("gives %j the window %d, the ceiling %d and the threshold %d", (input, window, ceiling, threshold) => {
    expect(capacityOf({ ...USUAL, ...input })).toEqual({ window, ceiling, threshold });
  });
});

describe("hardCapacityOf", () => {
  it.each([
    ["ignores an inferred truncation", { truncatedAt: 4000 }, 1, [100_000, 100_000, 80_000]],
    ["ignores a rejected estimate", { rejectedEstimate: 4000 }, 1, [100_000, 100_000, 80_000]],
    ["ignores a window that an error stated", { window: 32_000 }, 1, [100_000, 100_000, 80_000]],
    ["allows for a ratio that may be too high", {}, 1.5, [100_000, 150_000, 120_000]],
  ])("%s", (_, learned, uncertainty, [window, ceiling, threshold]) => {
    expect(hardCapacityOf({ ...USUAL, learned }, uncertainty, false)).toEqual({ window, ceiling, threshold });
  });

  it("obeys a stated window once the provider has refused the request", () => {
    expect(hardCapacityOf({ ...USUAL, learned: { window: 32_000 } }, 1.5, true).ceiling).toBe(32_000);
  });

  it("sets little aside for an output allowance that can be lowered", () => {
    expect(hardCapacityOf({ ...USUAL, maxOutput: 90_000 }, 1, false).ceiling).toBe(95_000);
  });
});

describe("outputLeft", () => {
  // The margin is a tenth of the prompt and 16 tokens. No API takes an allowance of 0.
  it.each([
    [0, 7984],
    [1000, 6884],
    [7600, 200],
    [8000, 1],
    [20_000, 1],
  ])("beside a prompt of %i in a window of 8,000, leaves %i", (prompt, left) => {
    expect(outputLeft(8000, prompt)).toBe(left);
  });
});

describe("knownLimits", () => {
  it("reports a limit that is unknown or turned off as undefined", () => {
    expect(knownLimits({ window: Infinity, ceiling: 19_999, threshold: Infinity })).toStrictEqual({
      window: undefined,
      ceiling: 19_999,
      threshold: undefined,
    });
  });
});
