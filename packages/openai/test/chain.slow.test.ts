import { describe, expect, it } from "vitest";
import { chain, turn } from "./chain-support.ts";
import { setUp } from "./support.ts";

describe("chain", () => {
  it.each([false, true])("uploads under a fifth of the bytes over 120 turns (stream: %s)", async (stream) => {
    const run = async (options) => {
      const { client, emulator, reports, refusals } = await setUp(
        { window: 16_000, ...options },
        { window: 16_000 },
      );
      const input = [];
      for (let index = 0; index < 120; index++) {
        if (index === 50) emulator.forget();
        await turn(client, input, { stream, tokens: 400 });
      }
      const total = (name) => emulator.exchanges.reduce((sum, exchange) => sum + (exchange[name] ?? 0), 0);
      return {
        bytes: total("bytes"),
        tokens: total("inputTokens"),
        cuts: reports.length,
        refusals: refusals(),
      };
    };
    const [withChain, replayed] = [await run(chain), await run({})];
    expect(withChain.bytes / replayed.bytes).toBeLessThan(0.2);
    expect(withChain.tokens / replayed.tokens).toBeCloseTo(1, 1);
    expect(withChain.cuts).toBeGreaterThanOrEqual(3);
    expect(withChain.refusals.map(({ kind }) => kind)).toEqual(["chain-lost"]);
  });
});
