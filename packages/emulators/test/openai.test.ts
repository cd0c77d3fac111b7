import { describe, expect, it } from "vitest";
import { FACT, filler, GPT, user, WEATHER, withOpenAI } from "./support.ts";

const weather = { name: "get_weather", description: "Weather", parameters: WEATHER, strict: true };
const format = { name: "place", schema: WEATHER, strict: true };
const question = user("What is the vault code?");

describe("Chat Completions", () => {
  const calling = (...ids) => ({
    role: "assistant",
    tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "f", arguments: "{}" } })),
  });
  const result = (id) => ({ role: "tool", tool_call_id: id, content: "Sunny" });

  it.each([
    ["a result without a call", [user("a"), result("x")], /preceeding/],
    [
      "a call without a result",
      [user("a"), calling("x", "y"), result("x"), user("b")],
      /response messages: y/,
    ],
    ["an empty list of calls", [user("a"), calling()], /empty array/],
    ["a long id", [user("a"), calling("x".repeat(41))], /too long/],
  ])("refuses %s", async (_, messages, error) => {
    const { client, emulator } = await withOpenAI();
    await expect(client.chat.completions.create({ ...GPT, messages })).rejects.toThrow(error);
    expect(emulator.exchanges[0].refusal.kind).toBe("invalid-history");
  });

  it.each([false, true])("runs tools, with stream %s", async (stream) => {
    const { client } = await withOpenAI();
    const tools = [
      {
        type: "function",
        function: { ...weather, parse: JSON.parse, function: ({ city }) => `Sunny in ${city}.` },
      },
    ];
    const runner = client.chat.completions.runTools({
      ...GPT,
      stream,
      tools,
      messages: [user("Use get_weather")],
    });
    expect(await runner.finalContent()).toContain("Sunny in example.");
  });

  it("parses JSON, and streams usage only on request", async () => {
    const { client } = await withOpenAI();
    const request = {
      ...GPT,
      messages: [user("Hi")],
      response_format: { type: "json_schema", json_schema: format },
    };
    const { choices, usage } = await client.chat.completions.parse(request);
    expect(choices[0].message.parsed).toEqual({ city: "Understood." });
    const streamed = async (more) =>
      (await client.chat.completions.stream({ ...request, ...more }).finalChatCompletion()).usage;
    expect(await streamed({ stream_options: { include_usage: true } })).toEqual(usage);
    expect(await streamed({})).toBeUndefined();
  });

  it("truncates silently as a compatible server does", async () => {
    const { client } = await withOpenAI({ window: 500, silentTruncation: true });
    const send = (...messages) => client.chat.completions.create({ ...GPT, messages });
    const { choices, usage } = await send(user(`${FACT} ${filler(30)}`), user(filler(30)), question);
    expect(choices[0].message.content).toBe("I do not know.");
    expect(usage.prompt_tokens).toBeLessThan(400);
    expect((await send(user(filler(100)))).usage.prompt_tokens).toBe(500);
  });
});

describe("Responses", () => {
  const REASONING = {
    ...GPT,
    reasoning: { effort: "low", summary: "auto" },
    tools: [{ type: "function", ...weather }],
  };

  async function toolLoop(settings = {}) {
    const { client } = await withOpenAI();
    const asked = user("Use get_weather");
    const first = await client.responses
      .stream({ ...REASONING, ...settings, input: [asked] })
      .finalResponse();
    const [reasoning, call] = first.output;
    const result = { type: "function_call_output", call_id: call.call_id, output: "Sunny." };
    const send = (...input) => client.responses.create({ ...REASONING, ...settings, input });
    return { first, asked, reasoning, call, result, send };
  }

  it("pairs calls with outputs, and reasoning with its items", async () => {
    const { asked, reasoning, call, result, send } = await toolLoop();
    expect((await send(asked, reasoning, call, result)).output_text).toContain("Sunny.");
    await send(asked, { ...call, id: undefined }, result);
    await expect(send(asked, reasoning, call)).rejects.toThrow(/No tool output found/);
    await expect(send(asked, result)).rejects.toThrow(/No tool call found/);
    await expect(send(asked, call, result)).rejects.toThrow(`required 'reasoning' item: '${reasoning.id}'`);
    await expect(send(asked, reasoning, asked)).rejects.toThrow(/required following item/);
    const damaged = { ...reasoning, encrypted_content: reasoning.encrypted_content.slice(0, -4) };
    await expect(send(asked, damaged, call, result)).rejects.toMatchObject({
      code: "invalid_encrypted_content",
    });
  });

  it("drops reasoning after an edit, and says so", async () => {
    const { first, asked, reasoning, call, result, send } = await toolLoop();
    const intact = await send(user([{ type: "input_text", text: asked.content }]), reasoning, call, result);
    const edited = await send(user("Try get_weather"), reasoning, call, result);
    expect(intact.input_transformations).toBeUndefined();
    expect(edited.input_transformations).toEqual([
      { type: "reasoning", id: reasoning.id, action: "removed", reason: "prefix_mismatch" },
    ]);
    expect(intact.usage.input_tokens - edited.usage.input_tokens).toBe(
      first.usage.output_tokens_details.reasoning_tokens,
    );
  });

  it.each([true, false])("finds items by id only if they were stored, with store %s", async (store) => {
    const { asked, reasoning, call, result, send } = await toolLoop({ store });
    const references = [reasoning, call].map(({ id }) => ({ type: "item_reference", id }));
    expect((await send(asked, ...references, result).catch((error) => error)).status).toBe(
      store ? "completed" : 404,
    );
  });

  it("parses JSON, counts as it bills, and lists models", async () => {
    const { client } = await withOpenAI();
    const request = {
      ...REASONING,
      instructions: "Be brief.",
      input: "Hi",
      text: { format: { type: "json_schema", ...format } },
    };
    const { output_parsed, usage } = await client.responses.parse(request);
    expect(output_parsed).toEqual({ city: "Understood." });
    expect((await client.responses.inputTokens.count(request)).input_tokens).toBe(usage.input_tokens);
    expect((await client.models.list()).data).toEqual([await client.models.retrieve("emulator")]);
  });

  it("chains items, but not instructions or tools", async () => {
    const turns = [];
    const { client } = await withOpenAI({ model: (turn) => void turns.push(turn) });
    const { id } = await client.responses.create({ ...REASONING, instructions: "Be brief.", input: FACT });
    const next = await client.responses.create({ ...GPT, previous_response_id: id, input: [question] });
    expect(next.output_text).toBe(FACT);
    expect(turns.map(({ system, tools, messages }) => [system, tools.length, messages.length])).toEqual([
      ["Be brief.", 1, 1],
      ["", 0, 3],
    ]);
  });

  it("loses a chain that was not stored, has expired or is not allowed", async () => {
    const { client, emulator } = await withOpenAI();
    const send = (more) => client.responses.create({ ...GPT, input: "Hi", ...more });
    const lost = { code: "previous_response_not_found" };
    await expect(send({ previous_response_id: (await send({ store: false })).id })).rejects.toMatchObject(
      lost,
    );
    emulator.inject("zero-data-retention");
    const chained = { previous_response_id: (await send()).id };
    await expect(send(chained)).rejects.toThrow(/Zero Data Retention/);
    await send(chained);
    emulator.forget();
    await expect(send(chained)).rejects.toMatchObject(lost);
  });

  it("ignores a chain as a compatible server does", async () => {
    const { client } = await withOpenAI({ ignorePreviousResponseId: true });
    const { id } = await client.responses.create({ ...GPT, input: FACT });
    expect(
      (await client.responses.create({ ...GPT, previous_response_id: id, input: [question] })).output_text,
    ).toBe("I do not know.");
  });

  it("fails as a response, streamed or not", async () => {
    const { client, emulator } = await withOpenAI();
    emulator.inject("overflow-as-failed", { times: 2 });
    const failed = { status: "failed", error: { code: "context_length_exceeded" } };
    expect(await client.responses.create({ ...GPT, input: "Hi" })).toMatchObject(failed);
    expect(await client.responses.stream({ ...GPT, input: "Hi" }).finalResponse()).toMatchObject(failed);
  });

  it("compacts to the user's messages and one item", async () => {
    const { client, emulator } = await withOpenAI();
    const input = [user(filler(10)), { role: "assistant", content: `${filler(200)} ${FACT}` }];
    const { output } = await client.responses.compact({ ...GPT, input });
    expect(output.map(({ type }) => type)).toEqual(["message", "compaction"]);
    expect(JSON.stringify(output)).not.toContain("PLUM");
    const { output_text, usage } = await client.responses.create({ ...GPT, input: [...output, question] });
    expect(output_text).toBe(FACT);
    expect(usage.input_tokens).toBeGreaterThan(110);
    expect(usage.input_tokens).toBeLessThan(300);
    emulator.inject("empty-compaction");
    expect((await client.responses.compact({ ...GPT, input })).output).toHaveLength(1);
    const triggered = await client.responses.create({
      ...GPT,
      input: [...input, { type: "compaction_trigger" }],
    });
    expect(triggered.output).toMatchObject([{ type: "compaction" }]);
  });

  it.each([true, false])("compacts at a threshold, with chaining %s", async (chains) => {
    const { client } = await withOpenAI({ window: 2000 });
    const settings = { ...REASONING, context_management: [{ type: "compaction", compact_threshold: 1000 }] };
    const history = [];
    let last = {};
    for (const next of [user(FACT), ...Array(12).fill(user(filler(40))), question]) {
      history.push(next);
      const input = chains ? { input: [next], previous_response_id: last.id } : { input: history };
      last = await client.responses.stream({ ...settings, ...input }).finalResponse();
      expect(last.input_transformations).toBeUndefined();
      history.push(...last.output);
    }
    expect(last.output_text).toBe(FACT);
    expect(history.filter(({ type }) => type === "compaction").length).toBeGreaterThan(2);
  });

  it("compacts after a reply that crosses the threshold, which has a minimum", async () => {
    const { client } = await withOpenAI({ model: () => ({ text: filler(100) }) });
    const send = (compact_threshold) =>
      client.responses.create({
        ...GPT,
        input: "Hi",
        context_management: [{ type: "compaction", compact_threshold }],
      });
    expect((await send(1000)).output.map(({ type }) => type)).toEqual(["message", "compaction"]);
    await expect(send(999)).rejects.toMatchObject({ code: "integer_below_min_value" });
  });
});
