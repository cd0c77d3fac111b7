import { expect, it } from "vitest";
import { CHAINING, failuresIn, harness, skipsIn } from "./support.ts";

const ALWAYS = ["chain-unsupported", "silent-truncation"];

it.each([
  ["anthropic", CHAINING],
  ["openai-chat", [...CHAINING, "native-compaction", "reasoning-after-cut"]],
  ["openai-responses", []],
  ["gemini", [...CHAINING, "native-compaction"]],
  ["gemini-interactions", ["native-compaction"]],
])("passes on the emulator of %s", async (api, skips) => {
  const { code, results } = await harness(["run", "--json", "--target", `emulated/${api}`]);
  expect(failuresIn(results)).toEqual([]);
  expect(skipsIn(results)).toEqual([...ALWAYS, ...skips].sort());
  expect(results.length).toBeGreaterThanOrEqual(25);
  expect(code).toBe(0);
});

it.each(["ai-sdk-anthropic", "ai-sdk-openai"])("passes through %s", async (name) => {
  const { code, results } = await harness(["run", "--json", "--target", name]);
  expect(failuresIn(results)).toEqual([]);
  const lacking = ["native-compaction", "exact-count", "window-discovery", "interrupted-call"];
  expect(skipsIn(results)).toEqual([...ALWAYS, ...CHAINING, ...lacking].sort());
  expect(results.length).toBeGreaterThanOrEqual(25);
  expect(code).toBe(0);
});
