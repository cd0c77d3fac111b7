import { describe, expect, it } from "vitest";
import {
  call,
  recorder,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolLoop,
  toolSteps,
} from "./support/conversation.ts";
import { count } from "./support/count.ts";
import { contents, DIALECTS, messages } from "./support/dialects/index.ts";
import { expectSound, growthChecker } from "./support/promise.ts";
import { image, prose } from "./support/text.ts";

const LARGE = { window: 32_000 };

describe.each(DIALECTS)("the ladder, for $name", (dialect) => {
  const prepare = (steps, options = {}) =>
    setUp(dialect, options).compactor.prepare(requestOf(dialect, [{ user: TASK }, ...steps]));

  it("stops at pruning when that makes room, and calls no model", async () => {
    const { summarizer, prompts } = recorder();
    const { request, report } = await prepare(toolSteps(14, 2000), { ...LARGE, summarizer });
    expect(report.compaction).toMatchObject({ steps: ["prune"], removedItems: 0, strategy: undefined });
    expect(prompts).toEqual([]);
    expect(textOf(request)).toContain(`${call(0, 2000).result.slice(0, 160)}…\n[contextfold pruned 2,`);
    expect(textOf(request)).not.toContain("«end 0»");
    for (const recent of [11, 12, 13]) expect(textOf(request)).toContain(call(recent, 2000).result);
  });

  it("never prunes short results, protected tools, errors or what the model has not read", async () => {
    const short = { ...call("short"), result: "x ".repeat(128) };
    const skill = { ...call("skill", 1000), name: "load_skill" };
    const failure = { ...call("failure", 1000), failed: true };
    const unread = [call("u1", 3500), call("u2", 3500), call("u3", 3500)];
    const steps = [{ calls: [short, skill, failure] }, ...toolSteps(8, 2000), { calls: unread }];
    const { request, report } = await prepare(steps, { ...LARGE, prune: { protectedTools: ["load_skill"] } });
    expect(report.compaction.steps).toEqual(["prune"]);
    // OpenAI's formats have no way to mark a result as an error.
    const errors = dialect === messages || dialect === contents ? [failure] : [];
    for (const { result } of [short, skill, ...errors, ...unread]) expect(textOf(request)).toContain(result);
  });

  it("prunes in rare batches, so that the cache stays warm", async () => {
    const { compactor, ofType } = setUp(dialect, LARGE);
    const expectGrowth = growthChecker(dialect);
    for (let steps = 1; steps <= 100; steps++)
      expectGrowth(await compactor.prepare(requestOf(dialect, [{ user: TASK }, ...toolSteps(steps, 1000)])));
    expect(ofType("end").length).toSatisfy((compactions) => compactions >= 3 && compactions <= 8);
  });

  it("prunes old images", async () => {
    const steps = Array.from({ length: 30 }, (_, n) => ({
      calls: [{ ...call(n, 10), image: image(5000, n) }],
    }));
    const { request, report } = await prepare(steps, LARGE);
    expect(report.compaction.steps).toEqual(["prune"]);
    expect(textOf(request)).toMatch(/«end 0»[^«]*contextfold pruned the image/);
    expect(textOf(request)).toContain(image(5000, 29));
  });

  it("does not prune on request while under the ceiling", async () => {
    const { report } = await setUp(dialect, LARGE).compactor.compact(
      requestOf(dialect, [{ user: TASK }, ...toolSteps(14, 2000)]),
    );
    expect(report.compaction.steps).toEqual(["cut"]);
  });

  it("clips a result larger than the window to its start and end, and keeps its small sibling whole", async () => {
    const small = call("small", 200);
    const { request, report } = await prepare([{ calls: [call("huge", 50_000), small] }]);
    expect(report.compaction.steps).toEqual(["clip"]);
    expectSound(dialect, request, 8000, TASK);
    expect(textOf(request)).toMatch(
      /«start huge».*\[contextfold clipped [\d,]+ characters of item \d+ here\.\].*«end huge»/s,
    );
    expect(textOf(request)).toContain(small.result);
    expect(count(request)).toBeGreaterThan(3000);
  });

  it("keeps unread results when a note follows them", async () => {
    const { request } = await prepare([
      ...toolSteps(20),
      { calls: [call("unread", 5000)], note: "Remember the docs." },
    ]);
    expect(textOf(request)).toMatch(/«start unread».*«end unread»/s);
  });

  it("never splits a character", async () => {
    for (const padding of ["", "a", "ab"]) {
      const emoji = (id, length) => ({ calls: [{ ...call(id), result: padding + "😀🎉".repeat(length) }] });
      expectSound(
        dialect,
        (await prepare([emoji(1, 900), emoji(2, 900), emoji(3, 20_000)])).request,
        8000,
        TASK,
      );
      expectSound(
        dialect,
        (
          await prepare(
            Array.from({ length: 12 }, (_, n) => emoji(n, 800)),
            LARGE,
          )
        ).request,
        32_000,
        TASK,
      );
    }
  });

  it.each([
    [
      "long strings",
      `{"id":12345678901234567890,"log":"first ${prose(30_000)} last","ok":true}`,
      /^\{"id":12345678901234567890,"log":"first .* last","ok":true\}$/s,
    ],
    ["many rows", JSON.stringify(Array.from({ length: 9000 }, (_, id) => ({ id }))), /id\\":0.*id\\":8999/s],
  ])("keeps JSON with %s valid when it clips", async (_shape, result, expected) => {
    const { request } = await prepare([{ calls: [{ ...call(1), result }] }]);
    const clipped = textOf(request)
      .split("\n")
      .find((line) => line.includes("contextfold clipped"));
    expect(() => JSON.parse(clipped)).not.toThrow();
    expect(clipped).toMatch(expected);
  });

  it("clips a huge call, and keeps its other arguments", async () => {
    const { request } = await prepare([
      { calls: [{ ...call(1, 10), args: { path: "src/big.ts", content: prose(30_000) } }] },
    ]);
    expectSound(dialect, request, 8000, TASK);
    expect(textOf(request)).toContain("src/big.ts");
  });

  it("reports sizes, and what stood in for what", async () => {
    const { compactor, events } = setUp(dialect, { strategy: "provider-native", prune: false });
    const { report } = await compactor.prepare(toolLoop(dialect, 40));
    expect(report.compaction).toMatchObject({
      trigger: "pressure",
      strategy: "keep-window",
      fallbacks: [
        { strategy: "provider-native", outcome: "declined" },
        { strategy: "head-summarize", outcome: "declined" },
      ],
      tokensAfter: report.tokens,
    });
    expect(events).toEqual([
      { type: "start", id: 1, trigger: "pressure", tokens: report.compaction.tokensBefore },
      { type: "end", id: 1, report },
    ]);
    expect(JSON.stringify(events)).not.toMatch(/billing|«|src\//);
  });
});

describe("a caller's own strategy", () => {
  const run = (compact, options = {}) =>
    setUp(messages, { prune: false, strategy: { name: "mine", compact }, ...options }).compactor.prepare(
      toolLoop(messages, 40),
    );

  it("is given the head, and supplies what stands in for it", async () => {
    let given: unknown;
    const { request, report } = await run((input) => {
      given = input;
      return { summary: `${input.rounds.length} rounds went by.` };
    });
    expect(given).toMatchObject({ trigger: "pressure", summarize: undefined, compactNatively: undefined });
    expect(given.rounds[0]).toMatchObject({ index: 0, items: [{ role: "user", content: TASK }] });
    expect(given.rounds[1].text).toContain("«end 0»");
    expect(report.compaction).toMatchObject({
      strategy: "mine",
      summary: `${given.rounds.length} rounds went by.`,
    });
    expectSound(messages, request, 8000, TASK);
  });

  it("may summarize only the rounds that it chooses", async () => {
    const { summarizer, prompts } = recorder();
    await run(async ({ rounds, summarize }) => ({ summary: await summarize(rounds.slice(3, 5)) }), {
      summarizer,
    });
    expect(prompts.join().match(/«start \d+»/g)).toEqual(["«start 2»", "«start 3»"]);
  });

  it.each([
    ["declines", () => undefined, "declined"],
    ["throws", () => Promise.reject(new Error("secret")), "failed"],
    ["ignores its budget", () => ({ summary: prose(7000) }), "failed"],
    ["returns nonsense", () => 42, "failed"],
  ])("cannot break the promise when it %s", async (_fault, compact, outcome) => {
    const { request, report } = await run(compact);
    expectSound(messages, request, 8000, TASK);
    expect(report.compaction.strategy).toBe("keep-window");
    expect(report.compaction.fallbacks[0]).toMatchObject({ strategy: "mine", outcome });
    expect(JSON.stringify(report)).not.toContain("secret");
  });
});
