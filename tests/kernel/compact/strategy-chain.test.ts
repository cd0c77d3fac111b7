import { describe, expect, it } from "vitest";
import { strategyChain } from "../../../packages/core/src/compact/strategies.ts";

const custom = { name: "mine", compact: () => ({}) };
const BOTH = { hasSummarizer: true, hasNative: true };
const NEITHER = { hasSummarizer: false, hasNative: false };

describe("strategyChain", () => {
  it.each([
    ["head-summarize", ["head-summarize"]],
    ["keep-window", ["keep-window"]],
    ["provider-native", ["provider-native", "head-summarize"]],
    [custom, ["mine", "head-summarize"]],
  ])("for %j, tries %j", (chosen, names) => {
    expect(strategyChain(chosen).map(({ strategy }) => strategy.name)).toEqual(names);
  });

  it.each([
    ["head-summarize", BOTH, ["summarizer"]],
    ["head-summarize", NEITHER, [undefined]],
    ["keep-window", BOTH, [undefined]],
    ["provider-native", BOTH, ["native", "summarizer"]],
    ["provider-native", { ...BOTH, hasNative: false }, [undefined, "summarizer"]],
    ["provider-native", { ...BOTH, hasSummarizer: false }, ["native", undefined]],
    [custom, NEITHER, ["model", undefined]],
  ])("for %j with %j, calls %j", (chosen, means, calls) => {
    expect(strategyChain(chosen).map((rules) => rules.uses(means))).toEqual(calls);
  });

  it.each([
    ["head-summarize", NEITHER, undefined, "There is no summarizer."],
    ["provider-native", NEITHER, undefined, "The provider has no native compaction."],
    ["provider-native", BOTH, "overflow", "The provider declined."],
    ["provider-native", BOTH, "native", "The provider refused its earlier compaction."],
  ])("says why %j declined, with %j and the rejection %s", (chosen, means, rejection, reason) => {
    expect(strategyChain(chosen)[0].declineReason(means, rejection)).toBe(reason);
  });

  it.each(["keep-window", "provider-native"])(
    "does not take a custom strategy for the built-in %j",
    (name) => {
      const namesake = { ...custom, name };
      const [rules] = strategyChain(namesake);
      expect(rules.strategy).toBe(namesake);
      expect(rules.keepsRecentTurns).toBeFalsy();
      expect(rules.isBestEffort).toBeFalsy();
    },
  );
});
