import { backgroundWork } from "@contextfold/core";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deepFreeze, occurrences, recorder, render, setUp, TASK, textOf } from "../support/conversation.ts";
import { DIALECTS } from "../support/dialects/index.ts";
import { expectSound, growthChecker } from "../support/promise.ts";
import { stepMaker } from "../support/random-steps.ts";
import { seedCount } from "../support/seeds.ts";
import { hasStaleSignature, signatureAfter } from "../support/signatures.ts";
import { seeded } from "../support/text.ts";

const RUNS = seedCount({ quick: 1, slow: 8 });
const SYSTEM = "You are a careful engineer.";

const setups = fc.record({
  seed: fc.nat(),
  window: fc.constantFrom(6000, 9000, 20_000),
  summarizes: fc.constantFrom("never", "when needed", "ahead"),
  threshold: fc.constantFrom(0.8, 0.5),
  recalls: fc.boolean(),
});

function forAllSetups(check) {
  return fc.assert(
    fc.asyncProperty(setups, ({ seed, window, summarizes, threshold, recalls }) =>
      check({
        random: seeded(seed),
        window,
        options: {
          window,
          threshold,
          // Generated messages match nothing well, so every passage counts as a match.
          ...(recalls && { autoRecall: true, rank: ({ passages }) => passages.map(() => 1) }),
          summarizer: summarizes !== "never" && recorder().summarizer,
          background: summarizes === "ahead" ? backgroundWork() : undefined,
        },
      }),
    ),
    { seed: 2026, numRuns: RUNS, endOnFailure: true },
  );
}

describe.each(DIALECTS)("the promise, for generated $name histories", (dialect) => {
  const lastRequest = (items) => dialect.userTexts(items).at(-1);

  it("holds as a frozen history grows, with its pins and instructions", () =>
    forAllSetups(async ({ random, window, options }) => {
      const steps = stepMaker(random);
      const pins = new Set();
      const { compactor } = setUp(dialect, { ...options, pin: (item) => pins.has(item) });
      const expectGrowth = growthChecker(dialect);
      let history = render(dialect, [steps.user()]);
      for (let turn = 0; turn < 50; turn++) {
        const request = deepFreeze(dialect.request(history, { system: SYSTEM }));
        const prepared = await compactor.prepare(request);
        const view = dialect.items(prepared.request);
        expectSound(dialect, prepared.request, window, lastRequest(history));
        expectGrowth(prepared);
        for (const pin of pins) expect(occurrences(view, textOf(pin))).toBe(1);
        const isInstruction = ({ role }) => role === "system" || role === "developer";
        expect(view.filter(isInstruction)).toEqual(dialect.items(request).filter(isInstruction));
        expect(view.at(-1).role === "user" || view.at(-1).role === history.at(-1).role).toBe(true);
        if (dialect.name === "anthropic") expect(hasStaleSignature(view)).toBe(false);

        const added = render(dialect, steps.next(signatureAfter(view)));
        const candidate = added.find((item) =>
          /^(user|assistant|model)\n(message\n)?Request/.test(textOf(item)),
        );
        if (candidate && pins.size < 3 && random() < 0.3) pins.add(candidate);
        history = [...history, ...added];
        await options.background?.idle();
      }
    }));

  it("holds through edits, regenerated turns and forks", () =>
    forAllSetups(async ({ random, window, options }) => {
      const steps = stepMaker(random);
      const { compactor } = setUp(dialect, options);
      const branches = [[[steps.user()]]];
      for (let turn = 0; turn < 70; turn++) {
        let branch = branches[Math.floor(random() * branches.length)];
        if (random() < 0.08) {
          branch = branch.slice(0, 1 + Math.floor(random() * branch.length));
          branches.push(branch);
        }
        let withdrawn: string | undefined;
        if (random() < 0.08) {
          withdrawn = branch[0][0].user.slice(0, 14);
          branch[0] = [steps.user()];
        }
        branch.push(steps.next("c2lnbmF0dXJl"), steps.next());
        const history = render(dialect, branch.flat());
        const { request } = await compactor.prepare(deepFreeze(dialect.request(history)));
        expectSound(dialect, request, window, lastRequest(history));
        if (withdrawn) expect(textOf(request)).not.toContain(withdrawn);
        await options.background?.idle();
      }
    }));

  it("holds for 100 rounds when the caller keeps the view as the history", () =>
    forAllSetups(async ({ random, window, options }) => {
      const steps = stepMaker(random);
      const { compactor } = setUp(dialect, { ...options, notes: { plan: "First the queue." } });
      const expectGrowth = growthChecker(dialect);
      let history = render(dialect, [{ user: TASK }]);
      let currentRequest = TASK;
      let wasCompacted = false;
      for (let turn = 0; turn < 100; turn++) {
        // Through JSON, so that nothing can be recognised by identity.
        const prepared = await compactor.prepare(
          deepFreeze(JSON.parse(JSON.stringify(dialect.request(history)))),
        );
        expectSound(dialect, prepared.request, window, currentRequest);
        expectGrowth(prepared);
        wasCompacted ||= prepared.report.compacted;
        expect(occurrences(prepared.request, TASK)).toBe(1);
        expect(occurrences(prepared.request, "First the queue.")).toBe(wasCompacted ? 1 : 0);
        expect(occurrences(prepared.request, "conversation-record check")).toBeLessThanOrEqual(1);

        const added = render(dialect, steps.next("c2lnbmF0dXJl"));
        currentRequest = lastRequest(added) ?? currentRequest;
        history = [...dialect.items(prepared.request), ...added];
        await options.background?.idle();
      }
    }));
});
