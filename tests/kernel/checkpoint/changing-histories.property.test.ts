import { memoryStore } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import {
  call,
  recorder,
  recordOf,
  requestOf,
  setUp,
  TASK,
  textOf,
  toolSteps,
} from "../../support/conversation.ts";
import { chat, contents, messages, responses } from "../../support/dialects/index.ts";
import { CHANGES } from "../../support/history-changes.ts";
import { expectSound } from "../../support/promise.ts";
import { seedCount } from "../../support/seeds.ts";
import { prose } from "../../support/text.ts";

const turn = (n) => [
  { user: `Step ${n}: ${prose(40, n)}` },
  { calls: [call(n)], signature: `c2ln${n}` },
  { say: `${prose(150, n)} «answer ${n}»` },
];

/** Plays 70 turns at a window of 8,000, changing the history before each request. */
async function play(dialect, change, options = {}, isRestarted = false) {
  const { summarizer, prompts } = recorder(
    (prompt) => `Notes on ${prompt.match(/«answer \d+»/g)?.join(" ")}.`,
  );
  const store = memoryStore();
  const reports = [];
  const views = [];
  let { compactor } = setUp(dialect, { summarizer, store, ...options });
  for (let n = 0; n < 70; n++) {
    const [question] = turn(n);
    const steps = change([...Array.from({ length: n }, (_, earlier) => turn(earlier)).flat(), question], n);
    if (isRestarted) ({ compactor } = setUp(dialect, { summarizer, store, ...options }));
    const { request, report } = await compactor.prepare(requestOf(dialect, steps, { maxOutput: 100 }));
    if (report.compacted || n % 10 === 0)
      expectSound(dialect, request, 8000, steps.findLast((step) => step.user).user);
    reports.push(report);
    views.push(request);
  }
  return {
    views,
    compactions: reports.filter(({ compacted }) => compacted).length,
    warnings: reports.flatMap(({ warnings }) => warnings),
    read: prompts.join("").length,
  };
}

const plays = new Map();
const stable = (dialect) =>
  plays.get(dialect) ??
  plays
    .set(
      dialect,
      play(dialect, (steps) => steps),
    )
    .get(dialect);

// Each play takes most of a second, so the quick suite runs only the first dialect and the first set-up.
const some = (all) => all.slice(0, seedCount({ quick: 1, slow: all.length }));

describe.each(some([chat, messages, responses, contents]))("a history for $name", (dialect) => {
  const hasSystemItems = dialect !== messages && dialect !== contents;
  const applies = ({ needsSystemItems }) => hasSystemItems || !needsSystemItems;

  it.each(CHANGES.filter((change) => change.isHarmless && applies(change)))(
    "keeps its checkpoints and summaries when it $name",
    async ({ change }) => {
      const [usual, changed] = [await stable(dialect), await play(dialect, change)];
      expect(changed.warnings).toEqual([]);
      expect(changed.compactions).toBeLessThanOrEqual(usual.compactions + 1);
      expect(changed.read).toBeLessThan(1.5 * usual.read);
    },
  );
});

describe.each(CHANGES.filter(({ isHarmless, changesEverything }) => !isHarmless && !changesEverything))(
  "a history that $name",
  ({ change, cause }) => {
    it.each(
      some([
        ["one compactor", {}, false],
        ["a new process for each request", {}, true],
        ["background summaries", { background: true }, false],
      ]),
    )(
      "warns once, still has a summary, and costs at most three times as much, with %s",
      async (_, options, isRestarted) => {
        const { read, warnings, views } = await play(chat, change, options, isRestarted);
        expect(warnings).toEqual([{ code: "unstable-history", message: expect.stringContaining(cause) }]);
        expect(read).toBeLessThan(3 * (await stable(chat)).read);
        const summarized = views
          .slice(-20)
          .filter((view) => /<record-summary>\n[^<]*«answer/.test(textOf(view)));
        expect(summarized.length).toBeGreaterThan(15);
      },
    );
  },
);

describe("a history that changes", () => {
  it("in every item still warns once, and costs at most three times as much", async () => {
    const { read, warnings } = await play(
      chat,
      CHANGES.find(({ changesEverything }) => changesEverything).change,
    );
    expect(warnings).toMatchObject([{ code: "unstable-history" }]);
    expect(read).toBeLessThan(3 * (await stable(chat)).read);
  });

  it("only now and then is not taken to be unstable", async () => {
    const fixTypos = ([first, ...rest], n) => [{ user: `${first.user} (${Math.floor(n / 30)})` }, ...rest];
    expect((await play(chat, fixTypos)).warnings).toEqual([]);
  });

  it("is sent a result as it is now, and not a clip of what it was", async () => {
    const { compactor } = setUp(chat);
    const viewWith = async (result, later = []) =>
      textOf(
        (
          await compactor.prepare(
            requestOf(chat, [
              { user: TASK },
              ...toolSteps(3),
              { calls: [{ ...call("big"), result }] },
              ...later,
            ]),
          )
        ).request,
      );
    expect(await viewWith(`Alice's file. ${prose(12_000)}`)).toContain("Alice's file.");
    expect(await viewWith("[cleared]", [{ say: "Done." }, { user: "Go on." }])).not.toContain(
      "Alice's file.",
    );
  });

  it("is never sent what it has dropped", async () => {
    const { views } = await play(chat, (steps) => steps.slice(-91));
    for (const [n, view] of views.entries()) {
      const answers = [...textOf(view).matchAll(/«answer (\d+)»/g)].map(([, number]) => Number(number));
      expect(Math.min(...answers)).toBeGreaterThanOrEqual(n - 30);
    }
  });

  it("does not pay a strategy of the caller's on every request", async () => {
    let calls = 0;
    await play(chat, (steps) => steps.slice(-91), {
      strategy: { name: "mine", compact: () => ({ summary: `Call ${++calls}.` }) },
    });
    expect(calls).toBeLessThan(6);
  });

  it("has item numbers in its record and stubs that recall can look up", async () => {
    const steps = [{ user: TASK }, ...toolSteps(40)];
    for (const prune of [false, { keepTokens: 300 }]) {
      const { compactor } = setUp(chat, { prune, window: 14_000 });
      await compactor.prepare(requestOf(chat, steps));
      const moved = requestOf(chat, [{ system: "One." }, { system: "Two." }, ...steps]);
      const { request, report } = await compactor.prepare(moved);
      const pattern = prune
        ? /«start (\d+)»[^[]*\[contextfold pruned \d+ tokens of item (\d+)/g
        : /#(\d+) read path=src\/part(\d+)/g;
      const pairs = [...textOf(request).matchAll(pattern)].map(([, one, other]) =>
        prune ? [other, one] : [one, other],
      );
      expect([report.compacted, pairs.length > 2]).toEqual([false, true]);
      for (const [item, step] of pairs)
        expect(await compactor.recall(moved, { item: Number(item) })).toContain(`«start ${step}»`);
    }
  });

  it("is recognised as a record when its numbers have changed", async () => {
    const { compactor } = setUp(chat, { prune: false });
    const steps = [{ user: "See #3 and item 3." }, { say: "Yes." }, { user: TASK }, ...toolSteps(40)];
    await compactor.prepare(requestOf(chat, steps));
    const { request } = await compactor.prepare(requestOf(chat, [{ system: "One." }, ...steps]));
    expect(recordOf(chat, request)).toContain('item="#1">\nSee #3 and item 3.');
    const again = await compactor.prepare(
      chat.request([...chat.items(request), ...chat.items(requestOf(chat, toolSteps(40, 300, 40)))]),
    );
    expect(textOf(again.request).match(/<conversation-record/g)).toHaveLength(1);
  });

  it.each([
    ["is corrected", { result: "balance_of_bob is 2222" }],
    [
      "is shorter and only opens alike",
      { result: `{"status":"ok","account":{"name":"balance_of_bob"}} ${prose(20)}` },
    ],
    ["is redacted", { result: "[redacted]" }],
    ["is shorter and answers another call", { id: "call_other", result: "[cleared]" }],
  ])("shows nothing of an old result that %s", async (_, change) => {
    const { compactor } = setUp(chat, {
      prune: false,
      summarizer: async ({ prompt }) => `Saw ${prompt.match(/balance_of_\w+/)}.`,
    });
    const first = {
      ...call("account"),
      result: `{"status":"ok","account":{"name":"balance_of_alice"}} ${prose(100)}`,
    };
    const viewWith = async (opening) =>
      textOf(
        (await compactor.prepare(requestOf(chat, [{ user: TASK }, { calls: [opening] }, ...toolSteps(24)])))
          .request,
      );
    expect(await viewWith(first)).toContain("balance_of_alice");
    expect(await viewWith({ ...first, ...change })).not.toContain("balance_of_alice");
  });

  it("does not share a checkpoint with one that differs in an argument named like a cache marker", async () => {
    const { compactor } = setUp(messages, { prune: false });
    const upload = (value) =>
      requestOf(messages, [
        { user: TASK },
        ...toolSteps(22),
        { calls: [{ ...call("up"), args: { cache_control: value } }] },
        ...toolSteps(8, 300, 30),
      ]);
    expect(recordOf(messages, (await compactor.prepare(upload("max-age=1111"))).request)).toContain(
      "max-age=1111",
    );
    expect(recordOf(messages, (await compactor.prepare(upload("max-age=2222"))).request)).toContain(
      "max-age=2222",
    );
  });
});
