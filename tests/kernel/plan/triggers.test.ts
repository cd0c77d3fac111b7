import { findCompactionError, isCompactionError } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  call,
  chatSteps,
  recorder,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "../../support/conversation.ts";
import { count } from "../../support/count.ts";
import { DIALECTS } from "../../support/dialects/index.ts";
import { eastAsian, image, prose } from "../../support/text.ts";

describe.each(DIALECTS)("measuring and triggers, for $name", (dialect) => {
  it("hands back the caller's own request under the threshold", async () => {
    const { compactor, events } = setUp(dialect);
    const request = toolLoop(dialect, 5);
    const prepared = await compactor.prepare(request);
    expect(prepared.request).toBe(request);
    expect(prepared.report).toMatchObject({
      compacted: false,
      window: 8000,
      ceiling: 8000,
      threshold: 6400,
      warnings: [],
    });
    expect(events).toEqual([]);
  });

  it("compacts strictly above the threshold", async () => {
    const request = toolLoop(dialect, 15);
    const { tokens } = (await setUp(dialect).compactor.prepare(request)).report;
    const compactsAt = async (limit) =>
      (await setUp(dialect, { threshold: { tokens: limit } }).compactor.prepare(request)).report.compacted;
    expect([await compactsAt(tokens), await compactsAt(tokens - 1)]).toEqual([false, true]);
  });

  it("checks before every call inside one turn's tool loop", async () => {
    const { compactor } = setUp(dialect);
    for (let steps = 1; steps < 60; steps++) {
      expect((await compactor.prepare(toolLoop(dialect, steps))).report.tokens).toBeLessThanOrEqual(6400);
    }
  });

  it("counts the system prompt and the tools", async () => {
    const { compactor } = setUp(dialect);
    const sizeWith = async (options) =>
      (await compactor.prepare(requestOf(dialect, [{ user: "Hi" }], options))).report.tokens;
    expect(await sizeWith({ system: prose(1000) })).toBeGreaterThan(1000);
    expect(await sizeWith({ tools: [{ name: "read", description: prose(1000) }] })).toBeGreaterThan(1000);
  });

  it("neither undercounts Chinese nor counts an image as its base64", async () => {
    const { compactor } = setUp(dialect);
    const chinese = requestOf(dialect, [{ user: eastAsian(3000) }]);
    expect((await compactor.prepare(chinese)).report.tokens).toBeGreaterThan(0.9 * count(chinese));
    const pictures = requestOf(dialect, [
      { user: "Look", image: image(900_000) },
      { calls: [{ ...call(1, 5), image: image(900_000) }] },
    ]);
    expect((await compactor.prepare(pictures)).report).toMatchObject({
      compacted: false,
      tokens: expect.toSatisfy((tokens) => tokens > 1000 && tokens < 4000),
    });
  });

  it("keeps room for the reply, up to half of the window", async () => {
    const { compactor } = setUp(dialect);
    const ceilingWith = async (maxOutput) =>
      (await compactor.prepare(requestOf(dialect, [{ user: "Hi" }], { maxOutput }))).report.ceiling;
    expect([await ceilingWith(1000), await ceilingWith(8000)]).toEqual([7000, 4000]);
  });

  it("prefers the configured window to the provider's table", async () => {
    const model = { anthropic: "claude-opus-5-5", gemini: "gemini-4-argon" }[dialect.name] ?? "gpt-6-sol";
    const windowWith = async (window) =>
      (await setUp(dialect, { window }).compactor.prepare(requestOf(dialect, [{ user: "Hi" }], { model })))
        .report.window;
    expect(await windowWith(undefined)).toBeGreaterThanOrEqual(1_000_000);
    expect(await windowWith(4096)).toBe(4096);
  });

  it("warns once when no window is known, and still compacts on request", async () => {
    const { compactor, ofType } = setUp(dialect, { window: undefined });
    const request = toolLoop(dialect, 60);
    expect((await compactor.prepare(request)).request).toBe(request);
    await compactor.prepare(request);
    expect((await compactor.compact(request)).report.compacted).toBe(true);
    expect(ofType("warning").map(({ code }) => code)).toEqual(["unknown-window"]);
  });

  it("applies existing checkpoints, but makes none, when the threshold is off", async () => {
    const { compactor } = setUp(dialect, { threshold: false });
    const request = toolLoop(dialect, 60);
    expect((await compactor.prepare(request)).request).toBe(request);
    const manual = await compactor.compact(request);
    expect((await compactor.prepare(request)).request).toEqual(manual.request);
    expect(count(manual.request)).toBeLessThan(8000);
  });

  it("compacts on request far below the threshold, once", async () => {
    const { compactor } = setUp(dialect, { window: 200_000 });
    const request = toolLoop(dialect, 30);
    const first = await compactor.compact(request);
    expect(first.report.compaction).toMatchObject({ trigger: "manual", steps: ["cut"] });
    expect(first.report.tokens).toBeLessThan(0.6 * first.report.compaction.tokensBefore);
    const second = await compactor.compact(request);
    expect(second.report.compacted).toBe(false);
    expect(second.request).toEqual(first.request);
  });

  it("does nothing, and calls no model, when there is nothing to compact", async () => {
    const { summarizer, prompts } = recorder();
    const { compactor } = setUp(dialect, { summarizer });
    for (const steps of [[], [{ user: TASK }], [...chatSteps(2, 5), { user: TASK }]]) {
      const request = requestOf(dialect, steps);
      expect((await compactor.compact(request)).request).toBe(request);
    }
    expect(prompts).toEqual([]);
  });

  it.each([
    ["the current request", [{ user: prose(9000) }], {}],
    ["instructions and tools", [{ user: TASK }], { system: prose(9000) }],
    ["pins", [{ user: `PIN ${prose(9000)}` }, { say: "Noted." }, { user: TASK }], {}],
  ])("names %s when that cannot shrink, before paying for a summary", async (name, steps, options) => {
    const { summarizer, prompts } = recorder();
    const { compactor } = setUp(dialect, { summarizer, pin: (item) => textOf(item).includes("PIN") });
    const error = await compactor
      .prepare(requestOf(dialect, [...steps, ...toolSteps(20)], options))
      .catch((thrown) => thrown);
    expect(isCompactionError(new Error("wrapped", { cause: error }), "cannot-fit")).toBe(true);
    expect(findCompactionError(new Error("wrapped", { cause: error }))).toBe(error);
    expect(error.message).toContain(`What cannot shrink: ${name}`);
    expect(error.message).not.toContain("billing");
    expect(prompts).toEqual([]);
  });

  it("fits a request that leaves almost no room", async () => {
    const task = prose(7300);
    const { request } = await setUp(dialect).compactor.prepare(
      requestOf(dialect, [...chatSteps(5), { user: task }, ...toolSteps(9, 2000)]),
    );
    expect(dialect.userTexts(dialect.items(request))).toContain(task);
    expect(count(request)).toBeLessThanOrEqual(8000);
  });

  it("does not compact on every call when instructions alone pass the threshold", async () => {
    const { compactor, ofType } = setUp(dialect, { window: 40_000 });
    const system = prose(31_000);
    for (let steps = 1; steps <= 60; steps++) {
      const { request } = await compactor.prepare(
        requestOf(dialect, [{ user: TASK }, ...toolSteps(steps, 150)], { system }),
      );
      expect(count(request)).toBeLessThanOrEqual(40_000);
    }
    expect(ofType("start").length).toBeLessThanOrEqual(15);
  });
});
