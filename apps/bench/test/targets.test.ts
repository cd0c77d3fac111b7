import { describe, expect, it } from "vitest";
import { total } from "../src/judge/tally.ts";
import { pruning } from "../src/policies/ai-sdk.ts";
import { folding } from "../src/policies/contextfold.ts";
import { trimming } from "../src/policies/langchain.ts";
import { replayTargets } from "../src/sections/replay-targets.ts";

const WINDOW = 32_000;

describe("the replay's targets", () => {
  const outcome = ({ name }, tally) => ({
    policy: name,
    window: WINDOW,
    all: total([{ oversized: 1, literalsNeeded: 100, ...tally }]),
  });
  const peers = [
    outcome(trimming, { literalsMissed: 20, tokens: 900 }),
    outcome(pruning, { literalsMissed: 10, tokens: 200 }),
  ];

  it.each([
    [{ literalsMissed: 5, tokens: 300, unservable: 1 }, [true, true, true]],
    [{ refused: 1 }, [false, true, true]],
    [{ literalsMissed: 6 }, [true, false, true]],
    [{ tokens: 301 }, [true, true, false]],
    [{ oversized: 0 }, []],
  ])("judge %o as %o", (tally, met) => {
    expect(replayTargets([outcome(folding, tally)], peers).map((target) => target.met)).toEqual(met);
  });
});
