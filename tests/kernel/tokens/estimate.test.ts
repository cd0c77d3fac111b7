import * as fc from "fast-check";
import { get_encoding } from "tiktoken";
import { afterAll, describe, expect, test } from "vitest";
import { estimateTokens } from "../../../packages/core/src/tokens/estimate.ts";
import { mainSamples, otherSamples } from "./text-samples.ts";

const encoding = get_encoding("o200k_base");
afterAll(() => encoding.free());

describe.each([
  { samples: mainSamples, low: 0.9, high: 1.25 },
  { samples: otherSamples, low: 0.85, high: 1.4 },
])("is between $low and $high times the o200k count", ({ samples, low, high }) => {
  test.each(Object.entries(samples))("%s", (_, text) => {
    const ratio = estimateTokens(text) / encoding.encode_ordinary(text).length;
    expect(ratio).toBeGreaterThanOrEqual(low);
    expect(ratio).toBeLessThanOrEqual(high);
  });
});

test("the empty string has no tokens", () => {
  expect(estimateTokens("")).toBe(0);
});

test("every code unit alone has between one and four tokens", () => {
  const estimates = Array.from({ length: 0x10000 }, (_, code) => estimateTokens(String.fromCharCode(code)));
  expect(estimates.filter((tokens) => !(tokens >= 1 && tokens <= 4))).toEqual([]);
});

test("any other string has a positive whole number of tokens", async () => {
  const awkward = fc.constantFrom(..." \t\r\n\0'-aZ7éя中😀\u{10ffff}", "\ud83d", "\ude00");
  const text = fc.oneof(
    fc.string({ unit: awkward, minLength: 1 }),
    fc.string({ unit: "binary", minLength: 1 }),
  );
  const isSound = (tokens: number): boolean => Number.isInteger(tokens) && tokens > 0;
  const values = await fc.sample(text, { seed: 1, numRuns: 20_000 });
  expect(values.filter((value) => !isSound(estimateTokens(value)))).toEqual([]);
});

test.each(["x", " ", "-", "\n", "7", "中", "aB"])("a long run of %j grows in proportion", (unit) => {
  expect(estimateTokens(unit.repeat(2_000_000)) / estimateTokens(unit.repeat(20_000)) / 100).toBeCloseTo(
    1,
    1,
  );
});
