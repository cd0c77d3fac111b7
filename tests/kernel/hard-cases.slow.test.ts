import { describe, expect, it } from "vitest";
import { call, recorder, render, setUp, TASK, textOf } from "../support/conversation.ts";
import { countText } from "../support/count.ts";
import { DIALECTS } from "../support/dialects/index.ts";
import { standIn } from "../support/server.ts";
import { eastAsian, image } from "../support/text.ts";

const WINDOW = 32_000;
const MARKERS = /«\w+ [\w.]+»/g;

const repeatMarkers = (prompt) => `Seen: ${[...new Set(prompt.match(MARKERS))].join(" ")}`;
const one = (index) => [call(index, 600)];

const CASES = [
  { name: "500 tool steps", steps: 500, calls: (index) => [call(index, 250)] },
  {
    name: "8 parallel calls a step",
    steps: 60,
    calls: (index) => Array.from({ length: 8 }, (_, n) => call(`${index}.${n}`, 500)),
  },
  {
    name: "one 290,000-token result",
    steps: 12,
    calls: (index) => [call(index, index === 5 ? 290_000 : 600)],
  },
  { name: "Chinese and Japanese results", steps: 100, calls: (index) => [call(index, 1500, eastAsian)] },
  {
    name: "an image every step",
    steps: 100,
    calls: (index) => [{ ...call(index, 20), image: image(30_000, index) }],
  },
  {
    name: "a real window half of what was set",
    steps: 150,
    calls: one,
    realWindow: WINDOW / 2,
    mayBeRefused: true,
  },
  {
    name: "a summarizer that throws",
    steps: 250,
    calls: one,
    answer: () => Promise.reject(new Error("429 «leaked error»")),
  },
  { name: "a summarizer that returns nothing", steps: 250, calls: one, answer: () => "" },
  {
    name: "a summarizer that overflows",
    steps: 250,
    calls: one,
    answer: () => Promise.reject(new Error("400 prompt is too long")),
  },
];

describe.each(DIALECTS)("hard cases through the $name SDK", (dialect) => {
  it.each(CASES)(
    "finishes with $name",
    async ({ steps, calls, answer = repeatMarkers, realWindow = WINDOW, mayBeRefused }) => {
      const { summarizer, prompts } = recorder(answer);
      const { compactor, ofType } = setUp(dialect, { window: WINDOW, summarizer });
      const server = standIn(dialect, { window: realWindow });
      const history = render(dialect, [{ user: TASK }]);

      for (let step = 0; step < steps; step++) {
        const newest = calls(step);
        history.push(...dialect.render({ calls: newest }));
        await compactor.send(dialect.request(history, { maxOutput: 1000 }), server.transmit);
        const sent = textOf(server.accepted.pop());
        for (const expected of [TASK, ...newest.flatMap(({ result }) => result.match(MARKERS))])
          expect(sent).toContain(expected);
        expect(sent).not.toContain("leaked error");
      }

      expect(server.invalid).toEqual([]);
      expect(ofType("end").some(({ report }) => report.compacted)).toBe(true);
      expect(server.refused.length).toBeLessThanOrEqual(
        mayBeRefused ? 3 : 2 * Number(answer !== repeatMarkers),
      );
      expect(prompts.length).toBeLessThan(steps);
    },
  );

  it("shows the summarizer both ends of every removed result over 1,200 rounds, and each about once", async () => {
    // As long as it is asked to be, like a real one, since merging summaries is part of the cost.
    const { summarizer, prompts } = recorder((prompt) =>
      "state ".repeat(Number(/at most (\d+) words/.exec(prompt)[1])),
    );
    const { compactor } = setUp(dialect, { window: 32_000, summarizer });
    const history = render(dialect, [{ user: TASK }]);
    let historyTokens = 0;
    let view: unknown;
    for (let step = 0; step < 1200; step++) {
      const next = call(step, step % 50 === 0 ? 5000 : 400);
      historyTokens += countText(next.result);
      history.push(...dialect.render({ calls: [next] }));
      view = (await compactor.prepare(dialect.request(history))).request;
    }

    const shown = new Set(prompts.flatMap((prompt) => prompt.match(MARKERS) ?? []));
    const tail = textOf(dialect.items(view).slice(2));
    const removed = [...Array(1200).keys()].filter((step) => !tail.includes(`«start ${step}»`));
    expect(removed.length).toBeGreaterThan(1000);
    expect(removed.filter((step) => !shown.has(`«start ${step}»`) || !shown.has(`«end ${step}»`))).toEqual(
      [],
    );
    const read = prompts.reduce((total, prompt) => total + countText(prompt), 0);
    expect(read).toBeLessThanOrEqual(1.5 * historyTokens);
  });
});
