import { createCompactor } from "@contextfold/core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openaiResponses, withCompaction } from "../src/index.ts";
import { chain, SETTINGS, turn } from "./chain-support.ts";
import { model, prose, setUp } from "./support.ts";

const chained = (emulator) => emulator.exchanges.map(({ body }) => "previous_response_id" in body);

describe("chain", () => {
  it("sends the instructions and tools every time, and only the results of a call", async () => {
    const { client, last } = await setUp(chain);
    const tools = [{ type: "function", name: "read", parameters: { type: "object" } }];
    const input = [{ role: "user", content: "Call read." }];
    const { id, output } = await client.responses.create({ ...SETTINGS, tools, input });
    const result = { type: "function_call_output", call_id: output.at(-1).call_id, output: "Empty." };
    await client.responses.create({ ...SETTINGS, tools, input: [...input, ...output, result] });
    expect(last().body).toEqual({ ...SETTINGS, tools, previous_response_id: id, input: [result] });
  });

  it.each([
    ["an earlier message", (input) => (input[0].content = "Something else.")],
    ["the last reply", (input) => (input.at(-1).content[0].text = "Something else.")],
    ["a system message", (input) => (input[1].content = "Be loud.")],
  ])("is broken by an edit to %s", async (_, edit) => {
    const { client, emulator } = await setUp(chain);
    const input = [
      { role: "user", content: "Hello." },
      { role: "developer", content: "Be calm." },
    ];
    await turn(client, await turn(client, input));
    edit(input);
    await turn(client, await turn(client, input));
    expect(chained(emulator)).toEqual([false, true, false, true]);
  });

  it("keeps conversations and forks apart", async () => {
    const { client, emulator, last } = await setUp(chain, {
      model: ({ messages }) => ({ text: `Seen ${messages.length}.` }),
    });
    const trunk = await turn(client, []);
    const fork = structuredClone(trunk);
    await turn(client, await turn(client, trunk));
    await turn(client, fork, { tokens: 100 });
    expect([fork.at(-1).content[0].text, last().body.input.length]).toEqual(["Seen 3.", 1]);
    expect(chained(emulator)).toEqual([false, true, true, true]);
  });

  it.each([
    ["store: false", (client, input) => turn(client, input, { extra: { store: false } })],
    ["another model", (client, input) => turn(client, input, { extra: { model: "gpt-6-sol" } })],
    ["another key", (client, input) => turn(client.withOptions({ apiKey: "other" }), input)],
    [
      "another tenant in the query",
      (client, input) => turn(client, input, { options: { query: { tenant: "other" } } }),
    ],
    [
      "a key that was assigned since",
      (client, input) => turn(Object.assign(client, { apiKey: "other" }), input),
    ],
    [
      "another project",
      (client, input) => turn(client, input, { options: { headers: { "OpenAI-Project": "other" } } }),
    ],
  ])("is not followed with %s", async (_, next) => {
    const { client, emulator } = await setUp(chain);
    await next(client, await turn(client, []));
    expect(chained(emulator)).toEqual([false, false]);
  });

  it("is followed by a clone that only changes the timeout", async () => {
    const { client, emulator } = await setUp(chain);
    await turn(client.withOptions({ timeout: 9000 }), await turn(client, []));
    expect(chained(emulator)).toEqual([false, true]);
  });

  it.each([
    ["zero data retention", {}, "zero-data-retention"],
    ["a server that ignores the id", { ignorePreviousResponseId: true }],
  ])("is turned off by %s, and the turn is replayed", async (_, emulatorOptions, fault) => {
    for (const stream of [false, true]) {
      const { client, emulator, warnings } = await setUp({ ...chain, threshold: false }, emulatorOptions);
      if (fault) emulator.inject(fault, { times: Infinity });
      const input = [];
      for (const _ of [1, 2, 3]) await turn(client, input, { stream });
      expect([chained(emulator), warnings]).toEqual([[false, true, false, false], ["chain-off"]]);
    }
  });

  it("is turned off by a gateway that repeats the id but drops it, which only the count shows", async () => {
    const { plain, emulator } = await setUp();
    const gateway = async (url, init) => {
      const { previous_response_id, ...body } = JSON.parse(init.body);
      const reply = await (await fetch(url, { ...init, body: JSON.stringify(body) })).json();
      return Response.json({ ...reply, previous_response_id });
    };
    const client = withCompaction(plain.withOptions({ fetch: gateway }), { ...chain, window: 4000 });
    const input = [];
    for (const tokens of [200, 200, 200]) await turn(client, input, { tokens });
    expect(emulator.exchanges.map(({ body }) => body.input.length)).toEqual([1, 1, 4, 7]);
  });

  it("stays on when the instructions shrink, and after one loss in unknown words", async () => {
    const { client, emulator, warnings } = await setUp(chain);
    const input = await turn(client, [], { extra: { instructions: prose(1000) } });
    await turn(client, input);
    emulator.inject({ status: 410, body: { error: { type: "unknown_error", message: "It has expired." } } });
    await turn(client, await turn(client, input));
    expect([chained(emulator), warnings]).toEqual([[false, true, true, false, true], []]);
  });

  it("is turned off by a server that loses every chain", async () => {
    const { client, emulator, refusals, warnings } = await setUp(chain);
    const input = [];
    for (let index = 0; index < 8; index++) {
      await turn(client, input);
      emulator.forget();
    }
    expect([refusals().length, warnings]).toEqual([3, ["chain-off"]]);
  });

  it("is turned off only for the conversation that it failed for, and only for an hour", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const { client, emulator } = await setUp(chain);
    const [one, other] = [
      await turn(client, []),
      await turn(client, [{ role: "user", content: "Another." }]),
    ];
    emulator.inject({
      status: 400,
      body: { error: { message: "previous_response_id is not supported here." } },
    });
    await turn(client, one);
    await turn(client, one);
    await turn(client, other);
    vi.advanceTimersByTime(61 * 60_000);
    await turn(client, await turn(client, one));
    expect(chained(emulator).slice(2)).toEqual([true, false, false, true, false, true]);
  });

  it("still has its overflow retry after a lost chain", async () => {
    const { client, emulator } = await setUp({ ...chain, strategy: "keep-window" });
    const input = [];
    for (let index = 0; index < 6; index++) await turn(client, input);
    emulator.forget();
    emulator.inject("overflow", { when: ({ body }) => !body.previous_response_id });
    await turn(client, input);
    expect(emulator.exchanges.slice(6).map(({ status }) => status)).toEqual([400, 400, 200]);
  });

  it("works step by step, and is reported", async () => {
    const { plain } = await setUp();
    const compactor = createCompactor({ provider: openaiResponses(plain), chain: true });
    const input = [{ role: "user", content: "Hello." }];
    const first = await compactor.prepare({ model, input });
    const reply = await plain.responses.create(first.request);
    compactor.observe(first, { reply });
    const next = { role: "user", content: "Again." };
    const second = await compactor.prepare({ model, input: [...input, ...reply.output, next] });
    expect(second).toMatchObject({
      request: { previous_response_id: reply.id, input: [next] },
      report: { chained: true },
    });
  });

  it("warns once on Chat Completions, which has none", async () => {
    const { client, warnings } = await setUp(chain);
    for (const _ of [1, 2])
      await client.chat.completions.create({ model, messages: [{ role: "user", content: "Hi." }] });
    expect(warnings).toEqual(["chain-off"]);
  });
});
