import { isCompactionError } from "@contextfold/core";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { render, setUp, textOf } from "../support/conversation.ts";
import { count } from "../support/count.ts";
import { DIALECTS } from "../support/dialects/index.ts";
import { extendsView } from "../support/promise.ts";
import { stepMaker } from "../support/random-steps.ts";
import { seedCount } from "../support/seeds.ts";
import { prose, seeded } from "../support/text.ts";

const SEEDS = [...Array(seedCount({ quick: 1, slow: 6 })).keys()];
const WINDOW = 16_000;

/** A summarizer that goes wrong in every way that a real one does, about as often as `unreliability` says. */
function moodySummarizer(random, unreliability, stats) {
  const faults = [
    () => Promise.reject(Object.assign(new Error("POISON rate limit"), { status: 429 })),
    () => Promise.reject(new Error("POISON prompt is too long")),
    () => new Promise(() => {}),
    async () => "",
    async () => "I'm sorry, I can't help with POISON.",
    async () => ({ text: "POISON: the state is", stop: "cut-off" }),
    async () => `POISON ${prose(9000)}`,
    async ({ onText, signal }) => {
      while (!signal.aborted) onText("POISON and so on ".repeat(200));
      return "POISON";
    },
  ];
  return async (request) => {
    stats.calls++;
    await new Promise((resolve) => setTimeout(resolve, random() * 3000));
    return random() < unreliability
      ? faults[Math.floor(random() * faults.length)](request)
      : "Goal: finish the work.";
  };
}

/** Moves the fake clock until the work is done. Work that never ends would hold a lock or be a loop. */
async function drive(work) {
  let result: unknown;
  Promise.allSettled(work).then((settled) => {
    result = settled;
  }, expect.unreachable);
  for (let tick = 0; !result; tick++) {
    expect(tick, "ticks until every caller has an answer").toBeLessThan(2000);
    await vi.advanceTimersByTimeAsync(5000);
  }
  return result;
}

describe.each(DIALECTS)("a hostile world, for $name", (dialect) => {
  const unhandled = [];
  const noteUnhandled = (reason) => unhandled.push(reason);
  beforeEach(() => {
    vi.useFakeTimers();
    process.on("unhandledRejection", noteUnhandled);
  });
  afterEach(() => {
    vi.useRealTimers();
    process.off("unhandledRejection", noteUnhandled);
  });

  it.each(SEEDS)("never breaks the promise, loops or leaks, with seed %i", async (seed) => {
    const random = seeded(seed);
    const realWindow = [WINDOW, 12_000, 9000][seed % 3];
    const density = [1, 1.4, 0.8, 1.15][seed % 4];
    const stats = { calls: 0 };
    const summarizer = moodySummarizer(random, [0.1, 0.5, 1][Math.floor(seed / 2) % 3], stats);
    const { compactor, ofType } = setUp(dialect, {
      window: WINDOW,
      summarizer,
      summary: { stallMs: 10_000 },
    });
    const steps = stepMaker(random);
    let script = [[steps.user()]];
    let previous: unknown;
    let refusedTwice = 0;

    const send = async (history, signal?) => {
      let attempts = 0;
      let sent: unknown;
      await compactor.send(
        dialect.request(history),
        (view) => {
          expect(++attempts).toBeLessThanOrEqual(2);
          expect(dialect.problems(dialect.items(view))).toEqual([]);
          expect(dialect.userTexts(dialect.items(view))).toContain(dialect.userTexts(history).at(-1));
          expect(textOf(view)).not.toContain("POISON");
          const tokens = Math.round(density * count(view));
          if (tokens > realWindow)
            throw Object.assign(new Error("400"), {
              status: 400,
              error: dialect.overflow(tokens, realWindow),
            });
          sent = view;
          return dialect.reply(tokens);
        },
        { signal },
      );
      return sent;
    };

    for (let turn = 0; turn < 90; turn++) {
      const isEdited = random() < 0.04;
      if (isEdited)
        script =
          random() < 0.5
            ? script.slice(0, Math.ceil(script.length * random()))
            : [[steps.user()], ...script.slice(1)];
      script.push(steps.next());
      const history = render(dialect, script.flat());
      const endsBefore = ofType("end").length;

      const quitter = new AbortController();
      setTimeout(() => quitter.abort(new Error("changed my mind")), random() * 4000);
      if (random() < 0.15) await drive([send(history, quitter.signal)]);
      const rivals = random() < 0.3 ? [send(history, quitter.signal), send(history.slice(0, 1))] : [];
      const [own, ...others] = await drive([send(history), ...rivals]);

      for (const { reason } of [own, ...others].filter(({ status }) => status === "rejected")) {
        expect(isCompactionError(reason), reason.message).toBe(false);
        if (reason.status !== 400 && reason.message !== "changed my mind") throw reason;
      }
      if (own.status === "rejected") refusedTwice++;
      const wasCompacted = ofType("end")
        .slice(endsBefore)
        .some(({ report }) => report.compacted);
      if (previous && own.value && !isEdited && !wasCompacted)
        expect(extendsView(dialect, previous, own.value)).toBe(true);
      previous = own.value;
    }

    await vi.advanceTimersByTimeAsync(5000);
    expect(vi.getTimerCount()).toBe(0);
    expect(
      ofType("end")
        .map(({ id }) => id)
        .sort(),
    ).toEqual(
      ofType("start")
        .map(({ id }) => id)
        .sort(),
    );
    expect(ofType("start").length).toBeGreaterThan(3);
    expect(stats.calls).toBeLessThan(300);
    expect(refusedTwice).toBeLessThanOrEqual(1);
    expect(unhandled).toEqual([]);
  });
});
