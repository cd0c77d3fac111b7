import * as fc from "fast-check";
import { expect, it } from "vitest";
import { stepMaker } from "../../../tests/support/random-steps.ts";
import { seedCount } from "../../../tests/support/seeds.ts";
import { seeded } from "../../../tests/support/text.ts";
import { MODEL, said, setUp } from "./support.ts";

const RUNS = seedCount({ quick: 2, slow: 8 });

const text = (value) => ({ type: "text", text: value });
const picture = (data) => (data ? [{ type: "image", mime_type: "image/png", data }] : []);
const output = (value) => (value ? [{ type: "model_output", content: [text(value)] }] : []);
const thought = (signature) => ({ type: "thought", signature });
const search = (id) => [
  { type: "google_search_call", id, arguments: { queries: [id] }, signature: "c2ln" },
  { type: "google_search_result", call_id: id, result: [], signature: "c2ln" },
];

function render(step, turn) {
  if ("user" in step) return [{ type: "user_input", content: [...picture(step.image), text(step.user)] }];
  if ("system" in step) return [];
  if ("orphan" in step) return [{ type: "function_result", call_id: "lost", result: step.orphan }];
  const { calls = [], say, note } = step;
  return [
    thought(`signature${turn}`),
    ...(turn % 7 === 0 ? search(`search${turn}`) : []),
    ...output(say),
    ...calls.map(({ id, name, args }) => ({ type: "function_call", id, name, arguments: args })),
    ...calls
      .filter(({ result }) => result !== undefined)
      .map(({ id, name, result, failed, image }) => ({
        type: "function_result",
        call_id: id,
        name,
        is_error: failed,
        result: image ? [text(result), ...picture(image)] : result,
      })),
    ...(note ? [said(note)] : []),
  ];
}

const LETTERS = {
  user_input: "u",
  thought: "t",
  google_search_call: "s",
  google_search_result: "f",
  model_output: "m",
  function_call: "c",
  function_result: "r",
};
/** A user opens, and every model turn is whole: its thought, its search, its text, all its calls, all their results. */
const WELL_FORMED = /^u(?:u|t(?:sf)?m?(?:c+r+)?)*$/;

const idsOf = (steps, type) => steps.flatMap((step) => (step.type === type ? (step.id ?? step.call_id) : []));
const lastRequest = (steps) => steps.findLast(({ type }) => type === "user_input").content.at(-1);

it("sends only valid views that fit, as generated histories grow", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(6000, 12_000),
      fc.boolean(),
      async (seed, window, summarizes) => {
        const options = summarizes ? {} : { summarizer: false };
        const { client, calls, compactions, refusals } = await setUp(options, { window });
        const steps = stepMaker(seeded(seed));
        const input = render(steps.user());
        for (let turn = 0; turn < 40; turn++) {
          input.push(...steps.next().flatMap((step) => render(step, turn)));
          await client.interactions.create({ model: MODEL, input, store: false });
          const { body, status } = calls().at(-1);
          expect(status).toBe(200);
          expect(body.input.map(({ type }) => LETTERS[type]).join("")).toMatch(WELL_FORMED);
          expect(idsOf(body.input, "function_result")).toEqual(idsOf(body.input, "function_call"));
          expect(body.input.flatMap(({ content = [] }) => content)).toContainEqual(lastRequest(input));
        }
        expect(compactions().some(({ report }) => report.compaction.steps.includes("cut"))).toBe(true);
        expect(refusals().filter((kind) => kind !== "overflow")).toEqual([]);
      },
    ),
    { seed: 2026, numRuns: RUNS, endOnFailure: true },
  ));
