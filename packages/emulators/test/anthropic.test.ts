import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { describe, expect, it } from "vitest";
import { CLAUDE, FACT, filler, user, WEATHER, withAnthropic } from "./support.ts";

const assistant = (content) => ({ role: "assistant", content });
const text = (value, more = {}) => ({ type: "text", text: value, ...more });
const use = (id) => ({ type: "tool_use", id, name: "get_weather", input: {} });
const result = (id, more = {}) => ({ type: "tool_result", tool_use_id: id, content: "Sunny", ...more });
const marker = { cache_control: { type: "ephemeral" } };
const system = { role: "system", content: "Be brief." };
const THINKING = { ...CLAUDE, system: "Be brief.", thinking: { type: "adaptive" } };
const ON_DEMAND = { ...THINKING, betas: ["compact-2026-09-04"] };
const summarize = { compaction: { type: "summarize" } };

/** Adds a user message and its streamed reply for each text. */
async function talk(client, texts, messages = [], settings = THINKING) {
  const history = [...messages];
  for (const next of texts) {
    history.push(user(next));
    history.push(
      assistant(
        (await client.beta.messages.stream({ ...settings, messages: history }).finalMessage()).content,
      ),
    );
  }
  return history;
}
const withoutThinking = (messages, ...indexes) =>
  messages.map((message, index) => (indexes.includes(index) ? assistant(message.content.slice(1)) : message));

it.each([
  [
    "a call without a result",
    [user("a"), assistant([use("x")]), user("b")],
    /messages.1: `tool_use` ids were found without/,
  ],
  ["a result without a call", [user([result("x")])], /unexpected `tool_use_id`/],
  [
    "text before a result",
    [user("a"), assistant([use("x")]), user([text("b"), result("x")])],
    /without `tool_result`/,
  ],
  ["two results", [user("a"), assistant([use("x")]), user([result("x"), result("x")])], /single result/],
  ["a bad id", [user("a"), assistant([use("x:1")]), user([result("x:1")])], /match pattern/],
  [
    "an open server tool",
    [user("a"), assistant([{ ...use("x"), type: "server_tool_use" }]), user("b")],
    /corresponding/,
  ],
  ["empty text", [user([text("")])], /non-empty/],
  ["an empty message", [user("a"), assistant([]), user("b")], /non-empty content/],
  ["half a surrogate pair", [user("😀".slice(0, 1))], /surrogate/],
  ["a prefill", [user("a"), assistant("b")], /prefill/],
  ["an assistant that opens", [assistant("a"), user("b")], /first message/],
  ["a system message that opens", [system, user("a")], /must follow a 'user'/],
  ["a system message before a user's", [user("a"), system, user("b")], /must precede/],
  ["five cache markers", [user([..."abcde"].map((letter) => text(letter, marker)))], /Found 5/],
])("refuses %s", async (_, messages, error) => {
  const { client } = await withAnthropic();
  await expect(client.messages.create({ ...CLAUDE, messages })).rejects.toThrow(error);
});

it("keeps a running call open while the wait tool is declared", async () => {
  const { client } = await withAnthropic();
  const messages = [
    user("a"),
    assistant([use("x")]),
    user([result("x", { status: "running" })]),
    assistant("b"),
    user([result("x")]),
  ];
  await expect(client.beta.messages.create({ ...CLAUDE, messages })).rejects.toThrow(/unexpected/);
  await client.beta.messages.create({
    ...CLAUDE,
    messages,
    tools: [{ type: "wait_20261101", name: "wait" }],
  });
});

it("describes a model, with compaction under its beta", async () => {
  const { client } = await withAnthropic({ window: 8000 });
  expect(await client.models.retrieve("any")).toMatchObject({
    max_input_tokens: 8000,
    capabilities: { compaction: null },
  });
  const supports = async (model) =>
    (await client.beta.models.retrieve(model, { betas: ON_DEMAND.betas })).capabilities.compaction.summarize
      .supported;
  expect([await supports(CLAUDE.model), await supports("claude-haiku-4-5-20251001")]).toEqual([true, false]);
});

it("finds a cache write only from a marker within 20 blocks", async () => {
  const { client } = await withAnthropic();
  const usage = async (...blocks) =>
    (await client.messages.create({ ...CLAUDE, messages: [user(blocks)] })).usage;
  const written = (await usage(text(filler(100), marker), text("tail"))).cache_creation_input_tokens;
  const read = async (gap, more) =>
    (await usage(text(filler(100)), ...Array(gap).fill(text(`gap ${gap}`)), text("end", more)))
      .cache_read_input_tokens;
  expect(written).toBeGreaterThan(1000);
  expect([await read(1, {}), await read(18, marker), await read(19, marker)]).toEqual([0, written, 0]);
});

describe("thinking", () => {
  async function conversation(options = {}) {
    const { client } = await withAnthropic(options);
    const history = await talk(client, ["One", "Two", "Three"]);
    const send = (messages, settings = {}) =>
      client.beta.messages.create({ ...THINKING, ...settings, messages: [...messages, user("Next")] });
    return { client, history, send };
  }

  it("is bound to the system prompt, the tools and earlier messages, but not to their spelling", async () => {
    const { history, send } = await conversation();
    await send(history.with(0, user([{ text: "One", type: "text", ...marker }])), {
      system: [text("Be brief.")],
    });
    const bound = /bound to a different conversation/;
    await expect(send(history.with(0, user("Uno")))).rejects.toThrow(bound);
    await expect(send(history.slice(2))).rejects.toThrow(bound);
    await expect(send(history, { system: "Be long." })).rejects.toThrow(bound);
    await expect(send(history, { tools: [{ name: "a", input_schema: WEATHER }] })).rejects.toThrow(bound);
  });

  it("must be an unbroken run", async () => {
    const { client, history, send } = await conversation();
    for (const indexes of [[1], [5], [1, 3, 5]]) await send(withoutThinking(history, ...indexes));
    await expect(send(withoutThinking(history, 3))).rejects.toThrow(/messages.5.content.0/);
    const later = await talk(client, ["Four"], withoutThinking(history, 5));
    await expect(send([...history, ...later.slice(6)])).rejects.toThrow(/messages.7.content.0/);
  });

  it("is dropped on request, unless it is damaged", async () => {
    const { history, send } = await conversation();
    const dropping = {
      betas: ["thinking-binding-controls-2026-08-01"],
      thinking: { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } },
    };
    const { input_transformations } = await send(history.with(2, user("Dos")), dropping);
    expect(input_transformations.map(({ path }) => path)).toEqual([
      "messages.3.content.0",
      "messages.5.content.0",
    ]);
    const [thinking, answer] = history[1].content;
    const edited = (change) =>
      send(history.with(1, assistant([{ ...thinking, ...change }, answer])), dropping);
    await expect(edited({ signature: thinking.signature.slice(0, -8) })).rejects.toThrow(
      /`thinking` block \(/,
    );
    await expect(edited({ thinking: "Other" })).rejects.toThrow(/cannot be modified/);
  });

  it("costs its tokens on replay, and grows its signature", async () => {
    const { history, send } = await conversation({
      model: () => ({ text: "Yes", reasoning: " cat".repeat(400) }),
    });
    expect(history[1].content[0].signature.length).toBeCloseTo(250 + 4.5 * 400, -1);
    const size = async (messages) => (await send(messages)).usage.input_tokens;
    expect((await size(history)) - (await size(withoutThinking(history, 1)))).toBe(400);
  });
});

describe("on-demand compaction", () => {
  async function compacted() {
    const { client, emulator } = await withAnthropic();
    const history = await talk(client, [`${filler(80)} ${FACT}`, "Two", "Three"]);
    const compact = (messages, settings = {}) =>
      client.beta.messages.stream({ ...ON_DEMAND, ...summarize, ...settings, messages }).finalMessage();
    const send = (messages, settings = {}) =>
      client.beta.messages.create({
        ...ON_DEMAND,
        ...settings,
        messages: [...messages, user("What is the vault code?")],
      });
    const reply = await compact(history.slice(0, 3));
    return { client, emulator, history, compact, send, reply, summary: assistant(reply.content) };
  }

  it("replaces the head and keeps the tail's thinking valid, also a second time", async () => {
    const { client, history, compact, send, reply, summary } = await compacted();
    expect(reply).toMatchObject({
      stop_reason: "compaction",
      usage: { input_tokens: 0, iterations: [{ type: "compaction" }] },
    });
    const longer = await talk(client, ["Four"], [summary, ...history.slice(3)], ON_DEMAND);
    const second = await compact(longer.slice(0, 3));
    const { content, usage } = await send([assistant(second.content), ...longer.slice(3)]);
    expect(content[1].text).toBe(FACT);
    expect(usage.input_tokens).toBeLessThan(reply.usage.iterations[0].input_tokens / 4);
    await expect(send([...history, ...longer.slice(4)])).rejects.toThrow(/bound/);
  });

  it("invalidates thinking after a gap, a new system prompt or a tail of the head's last role", async () => {
    const { client, history, compact, send, summary } = await compacted();
    await expect(send([summary, ...history.slice(4)])).rejects.toThrow(/bound/);
    await expect(send([summary, ...history.slice(3)], { system: "New" })).rejects.toThrow(/bound/);
    const twice = await talk(client, ["Two"], [user("One")]);
    await expect(
      send([assistant((await compact(twice.slice(0, 1))).content), ...twice.slice(1)]),
    ).rejects.toThrow(/bound/);
  });

  it("checks the block on replay", async () => {
    const { send, summary } = await compacted();
    const edited = (change) => [assistant([{ ...summary.content[0], ...change }])];
    const code = (messages) => send(messages).catch((error) => error.errorCode);
    expect(await code([user("a"), summary])).toBe("compaction_block_misplaced");
    expect(await code([summary, summary])).toBe("compaction_block_ambiguous");
    expect(await code(edited({ content: "Other" }))).toBe("compaction_content_mismatch");
    expect(await code(edited({ signature: `${summary.content[0].signature}AAAA` }))).toBe(
      "compaction_signature_invalid",
    );
    await expect(send(edited({ citations: null }))).rejects.toThrow(/Extra inputs/);
    await expect(send([summary], { betas: [] })).rejects.toThrow(/expected tags/);
  });

  it("refuses what it cannot summarize, and can come back empty", async () => {
    const { emulator, history, compact, send, summary } = await compacted();
    await expect(compact(history, { betas: [] })).rejects.toThrow(/requires anthropic-beta/);
    await expect(compact(history, { stop_sequences: ["x"] })).rejects.toThrow(/stop_sequences/);
    await expect(compact(history, { tool_choice: { type: "any" } })).rejects.toThrow(/tool_choice/);
    await expect(compact([user("a"), assistant([use("x")])])).rejects.toMatchObject({
      errorCode: "compaction_incomplete_turn",
    });
    await expect(compact([summary])).rejects.toMatchObject({ errorCode: "compaction_nothing_to_summarize" });
    expect(await compact(history, { max_tokens: 2 })).toMatchObject({
      content: [],
      stop_reason: "max_tokens",
    });
    emulator.inject("empty-compaction");
    await send(history);
    expect(await compact(history)).toMatchObject({ content: [], stop_reason: "end_turn" });
  });
});

describe("threshold compaction", () => {
  const settings = (more = {}) => ({
    ...THINKING,
    betas: ["compact-2026-01-12"],
    context_management: {
      edits: [{ type: "compact_20260112", trigger: { type: "input_tokens", value: 500 }, ...more }],
    },
  });
  const messages = [user(`${filler(80)} ${FACT}`)];

  it("ignores everything before its block", async () => {
    const { client, emulator } = await withAnthropic({ minCompactionTrigger: 100 });
    const history = await talk(client, [messages[0].content, "What is the vault code?"], [], settings());
    expect(history[1].content.map(({ type }) => type)).toEqual(["compaction", "thinking", "text"]);
    expect(history[3].content[1].text).toBe(FACT);
    await talk(client, ["Go on"], history.slice(1), settings());
    expect(emulator.exchanges.map(({ inputTokens }) => inputTokens > 500)).toEqual([true, false, false]);
  });

  it("pauses, fails, and has a minimum", async () => {
    const { client, emulator } = await withAnthropic({ minCompactionTrigger: 100 });
    const paused = await client.beta.messages.create({
      ...settings({ pause_after_compaction: true }),
      messages,
    });
    expect(paused.stop_reason).toBe("compaction");
    await client.beta.messages.create({ ...settings(), messages: [...messages, assistant(paused.content)] });
    emulator.inject("empty-compaction");
    expect((await client.beta.messages.create({ ...settings(), messages })).content[0].content).toBeNull();
    const strict = await withAnthropic();
    await expect(strict.client.beta.messages.create({ ...settings(), messages })).rejects.toThrow(
      /at least 50000/,
    );
  });
});

describe("threads", () => {
  it.each([false, true])("carry the tool runner's loop, with expiry %s", async (expires) => {
    const { client, emulator } = await withAnthropic();
    const run = () => {
      if (expires) emulator.forget();
      return "Sunny.";
    };
    const tools = [betaTool({ name: "get_weather", description: "Weather", inputSchema: WEATHER, run })];
    const { content } = await client.beta.messages.toolRunner({
      ...THINKING,
      tools,
      messages: [user("Use get_weather")],
    });
    expect(content[1].text).toContain("Sunny.");
    expect(emulator.exchanges.map(({ body, status }) => `${body.thread.type} ${status}`)).toEqual(
      expires ? ["create 200", "continue 404", "create 200"] : ["create 200", "continue 200"],
    );
  });

  it("are continued once, without a system prompt or compaction", async () => {
    const { client, emulator } = await withAnthropic();
    const send = (thread, more = {}) =>
      client.beta.messages.create({
        ...CLAUDE,
        betas: ["message-threads-2026-08-12"],
        messages: [user("Hi")],
        thread,
        ...more,
      });
    const next = { type: "continue", previous_message_id: (await send({ type: "create" })).id };
    await expect(send(next, { system: "a" })).rejects.toThrow(/must be omitted/);
    await expect(send(next, summarize)).rejects.toMatchObject({ errorCode: "thread_unsupported_request" });
    emulator.inject("zero-data-retention");
    await expect(send(next)).rejects.toMatchObject({ errorCode: "thread_unsupported_request" });
    await send(next);
    await expect(send(next)).rejects.toMatchObject({ errorCode: "thread_already_continued" });
  });
});
