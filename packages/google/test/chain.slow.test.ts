import { describe, expect, it } from "vitest";
import { isChained, speaker } from "./chain-support.ts";
import { prose, setUp } from "./support.ts";

const total = (exchanges) => exchanges.reduce((sum, { bytes }) => sum + bytes, 0);

describe.each([
  ["plain", false],
  ["streamed", true],
])("a chain of %s interactions", (_name, stream) => {
  const say = speaker(stream);

  it("uploads under a fifth of the bytes, through a lost chain and several compactions", async () => {
    const run = async (chain) => {
      const world = await setUp({ chain }, { window: 12_000 });
      const input = [];
      for (let turn = 0; turn < 120; turn++) {
        if (turn === 50) world.emulator.forget();
        await say(world.client, input, `${prose(turn, 20)}${turn % 5 === 4 ? " Use lookup." : ""}`);
      }
      return world;
    };
    const [chained, replayed] = await Promise.all([run(true), run(false)]);
    expect(total(chained.emulator.exchanges) / total(replayed.emulator.exchanges)).toBeLessThan(0.2);
    expect(chained.compactions().length).toBeGreaterThan(2);
    expect(chained.refusals()).toEqual(["chain-lost"]);
    // The first request, the one after the loss, and one for each compaction.
    expect(chained.calls().filter((call) => !isChained(call))).toHaveLength(2 + chained.compactions().length);
  });
});
