import { describe, expect, it } from "vitest";
import { drivers, emulatedTarget } from "../src/index.ts";
import { orphaning, runOne, spoiled } from "./support.ts";

const CASES = [
  ["orphans results", drivers.openaiChat, "tool-loop", /must be a response to/, orphaning],
  [
    "misses an overflow",
    drivers.gemini,
    "overflow-recovery",
    /the overflow to be recovered from/,
    () => ({ classifyError: () => ({ kind: "other" }) }),
  ],
  [
    "keeps a stale chain id",
    drivers.openaiResponses,
    "chain-break",
    /no earlier reply's id after a compaction/,
    ({ format, chain }) => {
      const last = {};
      return {
        chain: {
          ...chain,
          follow: (request, id, items) => chain.follow(request, Object.assign(last, { id }).id, items),
        },
        format: {
          ...format,
          write: (request, items) => ({ ...format.write(request, items), previous_response_id: last.id }),
        },
      };
    },
  ],
  [
    "keeps stale signatures",
    drivers.anthropic,
    "reasoning-after-cut",
    /bound to a different conversation/,
    ({ format }) => ({
      format: { ...format, read: (request) => ({ ...format.read(request), bindsReasoning: false }) },
    }),
  ],
  [
    "cannot compact natively",
    drivers.anthropic,
    "native-compaction",
    /a cut by provider-native/,
    ({ native }) => ({ native: { ...native, compact: async () => undefined } }),
  ],
  [
    "finds no id to chain from",
    drivers.geminiInteractions,
    "chain",
    /the id of the last reply/,
    ({ chain }) => ({ chain: { ...chain, read: () => ({}) } }),
  ],
  [
    "loses the tools in a compaction",
    drivers.openaiChat,
    "tool-loop",
    /"tools" differs/,
    ({ format }) => ({
      format: { ...format, write: ({ tools: _, ...request }, items) => format.write(request, items) },
    }),
  ],
  [
    "garbles the kept turns",
    drivers.openaiChat,
    "keep-window",
    /latest turns as they were/,
    ({ format }) => ({
      format: {
        ...format,
        write: (request, items) =>
          format.write(
            request,
            items.map((item) => (item.role === "assistant" ? { ...item, content: "x" } : item)),
          ),
      },
    }),
  ],
  [
    "takes every error for an overflow",
    drivers.openaiChat,
    "look-alike-errors",
    /no compaction or retry/,
    () => ({ classifyError: () => ({ kind: "overflow" }) }),
  ],
  [
    "leaves out cached tokens",
    drivers.anthropic,
    "usage",
    /a prediction within 3%/,
    () => ({ usage: ({ usage }) => ({ inputTokens: usage.input_tokens }) }),
  ],
  [
    "changes old messages on every turn",
    drivers.anthropic,
    "cache-reuse",
    /reuse the last prompt/,
    ({ format }) => ({
      format: {
        ...format,
        write: (request, items) =>
          format.write(request, [format.message("user", `Turn ${items.length}`), ...items]),
      },
    }),
  ],
  [
    "writes empty talk for a summary",
    drivers.gemini,
    "recall-after-summary",
    /the summary lost it/,
    () => ({ summarize: async () => ({ text: "Work was done." }) }),
  ],
];

describe.each(CASES)("an adapter that %s", (_, driver, scenario, complaint, spoil) => {
  it(`fails ${scenario}, which the sound one passes`, async () => {
    await runOne(emulatedTarget(spoiled(driver, () => ({}))), scenario);
    const error = await runOne(emulatedTarget(spoiled(driver, spoil)), scenario).catch((thrown) => thrown);
    expect(error?.message).toMatch(complaint);
    expect(error.message).toMatch(/^expected: .*^actual: .*^sent: +POST \//ms);
  });
});
