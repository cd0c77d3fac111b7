import { describe, expect, it } from "vitest";
import { CHAINING, failuresIn, harness, skipsIn } from "./support.ts";

const ALWAYS = ["chain-unsupported", "silent-truncation"];

/** These start with a manual compaction, which a proxy does not have. */
const MANUAL = ["manual-compaction", "resumption", "fallback-credit"];

const MESSAGES = ["anthropic", "ai-sdk-anthropic"];
const OPENAI = ["openai-chat", "openai-responses", "ai-sdk-openai"];

/** The scenarios for the rules of some APIs, each with the only drivers that run it. */
const RUN_BY = {
  "cleared-results": MESSAGES,
  "cleared-thinking": MESSAGES,
  "deferred-tools": [...MESSAGES, "openai-responses", "ai-sdk-openai", "gemini-interactions"],
  "loaded-tool": ["openai-responses"],
  "hosted-tool-usage": ["openai-responses"],
  "cache-counted-twice": MESSAGES,
  "input-cap": OPENAI,
  "summary-parameter": OPENAI,
  "summary-chunks": ["openai-chat"],
  "native-pin": ["anthropic", "openai-responses"],
  "native-cache": ["anthropic"],
  "native-slow": ["anthropic"],
  "native-tool-changes": ["anthropic"],
  "role-order": ["openai-chat"],
  resumption: ["anthropic", "gemini", "gemini-interactions"],
  "fallback-credit": ["anthropic"],
  "manual-thinking": MESSAGES,
};

const notRunBy = (driver) => Object.keys(RUN_BY).filter((name) => !RUN_BY[name].includes(driver));

describe.each([
  ["anthropic", CHAINING],
  ["openai-chat", [...CHAINING, "native-compaction", "reasoning-after-cut"]],
  ["openai-responses", []],
  ["gemini", [...CHAINING, "native-compaction"]],
  ["gemini-interactions", ["native-compaction"]],
])("on the emulator of %s", (api, skips) => {
  it.each([[[]], [["--proxy"]]])("passes with the flags %j", async (flags) => {
    const { code, results } = await harness(["run", "--json", "--target", `emulated/${api}`, ...flags]);
    expect(failuresIn(results)).toEqual([]);
    const all = new Set([...ALWAYS, ...notRunBy(api), ...skips, ...(flags.length > 0 ? MANUAL : [])]);
    expect(skipsIn(results)).toEqual([...all].sort());
    expect(results.length).toBeGreaterThanOrEqual(25);
    expect(code).toBe(0);
  });
});

it.each(["ai-sdk-anthropic", "ai-sdk-openai"])("passes through %s", async (name) => {
  const { code, results } = await harness(["run", "--json", "--target", name]);
  expect(failuresIn(results)).toEqual([]);
  const lacking = ["native-compaction", "exact-count", "window-discovery", "interrupted-call"];
  expect(skipsIn(results)).toEqual([...ALWAYS, ...CHAINING, ...notRunBy(name), ...lacking].sort());
  expect(results.length).toBeGreaterThanOrEqual(25);
  expect(code).toBe(0);
});
