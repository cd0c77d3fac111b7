import { describe, expect, it } from "vitest";
import { geminiInteractions } from "../src/index.ts";
import { MODEL, prose, said, setUp, start, stepsOf } from "./support.ts";

const tools = [
  {
    type: "function",
    name: "lookup",
    parameters: { type: "object", properties: { id: { type: "string" } } },
  },
];
const total = (exchanges) => exchanges.reduce((sum, { bytes }) => sum + bytes, 0);
const isChained = ({ body }) => body.previous_interaction_id !== undefined;

describe.each([
  ["plain", false],
  ["streamed", true],
])("a chain of %s interactions", (_name, stream) => {
  /** Says something, and answers the calls that follow. */
  async function say(client, input, text, { options, ...params } = {}) {
    input.push(said(text));
    for (;;) {
      const reply = await client.interactions.create(
        { model: MODEL, input, tools, stream, ...params },
        options,
      );
      const steps = stream ? stepsOf(await Array.fromAsync(reply)) : reply.steps;
      const calls = steps.filter(({ type }) => type === "function_call");
      input.push(
        ...steps,
        ...calls.map(({ id }) => ({ type: "function_result", call_id: id, result: prose(id, 5) })),
      );
      if (calls.length === 0) return;
    }
  }

  it("uploads under a fifth of the bytes, through a lost chain and several compactions", async () => {
    const run = async (chain) => {
      const world = await setUp({ chain }, { window: 12_000 });
      const input = [];
      for (let turn = 0; turn < 120; turn++) {
        if (turn === 50) world.emulator.forget();
        await say(world.client, input, `${prose(turn, 20)}${turn % 5 === 4 ? " Use lookup." : ""}`);
      }
      return world;
    };
    const [chained, replayed] = await Promise.all([run(true), run(false)]);
    expect(total(chained.emulator.exchanges) / total(replayed.emulator.exchanges)).toBeLessThan(0.2);
    expect(chained.compactions().length).toBeGreaterThan(2);
    expect(chained.refusals()).toEqual(["chain-lost"]);
    // The first request, the one after the loss, and one for each compaction.
    expect(chained.calls().filter((call) => !isChained(call))).toHaveLength(2 + chained.compactions().length);
  }, 30_000);

  it("shows the model what a full replay does", async () => {
    const run = async (chain) => {
      const { client, calls } = await setUp({ chain }, { model: () => ({ text: prose("r", 9) }) });
      const input = [];
      for (const turn of [1, 2, 3])
        await say(client, input, prose(turn, 5), { system_instruction: "Be brief." });
      return calls();
    };
    const [chained, replayed] = [await run(true), await run(false)];
    expect(chained.map(isChained)).toEqual([false, true, true]);
    expect(chained.map(({ inputTokens }) => inputTokens)).toEqual(
      replayed.map(({ inputTokens }) => inputTokens),
    );
  });

  it("is not used with store: false", async () => {
    const { client, calls } = await setUp({ chain: true });
    const input = [];
    for (const text of ["One.", "Two."]) await say(client, input, text, { store: false });
    expect(calls().map(isChained)).toEqual([false, false]);
  });

  it("is given up when the account may keep nothing", async () => {
    const { client, emulator, calls, warnings } = await setUp({ chain: true });
    emulator.inject("zero-data-retention", { times: Infinity });
    const input = [];
    for (const text of ["One.", "Two.", "Three."]) await say(client, input, text);
    expect(calls().map(isChained)).toEqual([false, true, false, false]);
    expect(warnings()).toEqual(["chain-off"]);
  });

  it.each([
    ["key", () => ({ headers: { "x-goog-api-key": "other-key" } })],
    ["key in the query", () => ({ query: { key: "other-key" } })],
    ["endpoint", (url) => ({ server_url: url })],
  ])("does not cross to another %s", async (_what, optionsFor) => {
    const { client, calls } = await setUp({ chain: true });
    const other = await start();
    const input = [];
    await say(client, input, "One.");
    for (const text of ["Two.", "Three."]) await say(client, input, text, { options: optionsFor(other.url) });
    const sent = [...calls(), ...other.exchanges.filter(({ method }) => method === "POST")];
    expect(sent.map(isChained)).toEqual([false, false, true]);
  });
});

describe("a reply's place in a chain", () => {
  const { chain, stream } = geminiInteractions();
  const answer = { type: "model_output", content: [{ type: "text", text: "Hi." }] };

  it("leaves out the input that it echoes, and does not guess what it went on from", () => {
    expect(chain.read({ id: "v1_1", status: "completed", steps: [said("Hello."), answer] })).toStrictEqual({
      id: "v1_1",
      previous: undefined,
      items: [answer],
    });
  });

  it("is none while it is unfinished", () => {
    expect(chain.read({ id: "v1_1", status: "in_progress", steps: [answer] }).items).toBeUndefined();
  });

  it("is put together from a stream without changing its events", () => {
    const step = (index, start, ...deltas) => [
      { event_type: "step.start", index, step: start },
      ...deltas.map((delta) => ({ event_type: "step.delta", index, delta })),
      { event_type: "step.stop", index },
    ];
    const search = { type: "google_search_call", arguments: { queries: ["depot"] }, signature: "c2ln" };
    const events = [
      ...step(0, { type: "google_search_call", id: "s" }, search),
      ...step(
        1,
        { type: "model_output", content: [{ type: "text", text: "H" }] },
        { type: "text", text: "i." },
      ),
      { event_type: "interaction.completed", interaction: { id: "v1_1", status: "completed" } },
    ];
    const before = structuredClone(events);
    expect(chain.read(events.reduce(stream.collect, undefined)).items).toEqual([
      { ...search, id: "s" },
      answer,
    ]);
    expect(events).toEqual(before);
  });
});
