import { describe, expect, it } from "vitest";
import { chooseFallback, chooseTrigger, policyFor } from "../../../packages/core/src/plan/policy.ts";

describe("chooseTrigger", () => {
  const calm = {
    isManual: false,
    isAutomatic: true,
    rejection: undefined,
    isStale: false,
    hasTooMuchMedia: false,
    isAboveThreshold: false,
  };
  const crowded = { isAboveThreshold: true, hasTooMuchMedia: true };

  it.each([
    [{}, undefined],
    [{ isAboveThreshold: true }, "pressure"],
    [{ hasTooMuchMedia: true }, "too-large"],
    [{ isStale: true }, "repair"],
    [{ rejection: "overflow" }, "overflow"],
    [{ rejection: "too-large" }, "too-large"],
    [{ rejection: "reasoning" }, "repair"],
    [{ rejection: "native" }, "repair"],
    [{ isManual: true }, "manual"],
  ])("gives %j the trigger %s", (input, trigger) => {
    expect(chooseTrigger({ ...calm, ...input })).toBe(trigger);
  });

  it.each([
    ["a manual call before a rejection", { isManual: true, rejection: "overflow" }, "manual"],
    ["a rejection before a stale checkpoint", { rejection: "too-large", isStale: true }, "too-large"],
    ["a stale checkpoint before size", { isStale: true }, "repair"],
    ["size before media", {}, "pressure"],
  ])("puts %s", (_, input, trigger) => {
    expect(chooseTrigger({ ...calm, ...crowded, ...input })).toBe(trigger);
  });

  it.each([
    [crowded, undefined],
    [{ isManual: true }, "manual"],
    [{ isStale: true }, "repair"],
    [{ rejection: "reasoning" }, "repair"],
  ])("with automatic compaction off, gives %j the trigger %s", (input, trigger) => {
    expect(chooseTrigger({ ...calm, ...input, isAutomatic: false })).toBe(trigger);
  });
});

describe("policyFor", () => {
  const stripsOnce = { action: "strip-reasoning", maxPasses: [1, 1] };

  it.each([
    ["overflow", "overflow", {}],
    ["too-large", "too-large", {}],
    ["manual", "overflow", {}],
    ["manual", "native", {}],
    ["manual", "reasoning", stripsOnce],
    // The provider will not take the view as it is, so the repair cannot be put off.
    ["repair", "native", { isOptional: false }],
    // The checkpoint is still usable, so it is replaced only if stripping changes the view.
    ["repair", "reasoning", { ...stripsOnce, isOptional: false, commit: "if-useful" }],
  ])("changes the row of %s, after a rejection for %s, by %j", (trigger, rejection, changes) => {
    const row = policyFor({ trigger, rejection: undefined });
    expect(policyFor({ trigger, rejection })).toEqual({ ...row, ...changes });
  });

  it("does not let a rejection change the row for later requests", () => {
    policyFor({ trigger: "repair", rejection: "reasoning" });
    expect(policyFor({ trigger: "repair", rejection: undefined })).toMatchObject({
      action: "shrink",
      isOptional: true,
      commit: "always",
    });
  });
});

describe("chooseFallback", () => {
  it.each([
    // A failed summary is tried again later, as long as the view can be sent.
    ["wait", "fits", "failed", "keep-window", "wait"],
    ["wait", "fits", "is missing", "keep-window", "keep-window"],
    ["wait", "is too large", "failed", "keep-window", "keep-window"],
    ["wait", "is too large", "is missing", "keep-window", "keep-window"],
    ["cut", "is too large", "failed", "keep-window", "keep-window"],
    // With "none", nothing is ever cut without a summary.
    ["wait", "fits", "failed", "none", "wait"],
    ["wait", "fits", "is missing", "none", "wait"],
    ["wait", "is too large", "failed", "none", "throw"],
    ["wait", "is too large", "is missing", "none", "throw"],
    ["cut", "is too large", "failed", "none", "throw"],
    // A caller who asked for the compaction is told that it failed.
    ["throw", "fits", "failed", "keep-window", "throw"],
    ["throw", "is too large", "failed", "keep-window", "throw"],
    ["throw", "fits", "is missing", "keep-window", "keep-window"],
    ["throw", "fits", "is missing", "none", "throw"],
  ])(
    "under %j, if the view %s, the strategy %s and the fallback is %j, chooses %j",
    (onFailure, view, strategy, fallback, choice) => {
      const input = { onFailure, fallback, isUrgent: view !== "fits", hasFailed: strategy === "failed" };
      expect(chooseFallback(input)).toBe(choice);
    },
  );
});
