import { describe, expect, it } from "vitest";
import { geminiInteractions } from "../src/index.ts";
import { isChained, speaker } from "./chain-support.ts";
import { prose, said, setUp, start } from "./support.ts";

describe.each([
  ["plain", false],
  ["streamed", true],
])("a chain of %s interactions", (_name, stream) => {
  const say = speaker(stream);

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
