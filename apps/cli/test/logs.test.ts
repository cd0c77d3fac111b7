import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { type Conversation, readConversation } from "../src/input/conversation.ts";
import { openSource } from "../src/input/source.ts";
import { expectRefusal, jsonLines, run, scratch } from "./support.ts";

const START = Date.UTC(2026, 0, 1);
const time = (seconds: number): string => new Date(START + seconds * 1000).toISOString();
const text = (text: string) => ({ type: "text", text });
const billed = (inputTokens: number, outputTokens: number, cacheReadTokens = 0, cacheWriteTokens = 0) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
});

function read(log: readonly unknown[] | string): Promise<Conversation> {
  const input = typeof log === "string" ? log : jsonLines(log);
  return readConversation(openSource("-", Readable.from([Buffer.from(input)])), undefined);
}

/** The fixtures mark each text with #, so that a test can say which texts are read, and in what order. */
async function marks(log: readonly unknown[] | string): Promise<string> {
  return (JSON.stringify((await read(log)).request).match(/(?<=#)\w+/g) ?? []).join(" ");
}

const user = (uuid: string, parentUuid: string | null, content: unknown = `#${uuid}`, more = {}) => ({
  type: "user",
  uuid,
  parentUuid,
  message: { role: "user", content },
  ...more,
});
const assistant = (uuid: string, parentUuid: string, message = {}, more = {}) => ({
  type: "assistant",
  uuid,
  parentUuid,
  timestamp: time(1),
  message: {
    id: uuid,
    role: "assistant",
    model: "claude-sonnet-4-5",
    content: [text(`#${uuid}`)],
    ...message,
  },
  ...more,
});
const toolUse = (id: string) => ({ type: "tool_use", id, name: "read", input: {} });
const toolResult = (id: string) => ({ type: "tool_result", tool_use_id: id, content: `#${id}` });
const claudeUsage = (output_tokens: number) => ({
  input_tokens: 5,
  cache_read_input_tokens: 100,
  cache_creation_input_tokens: 20,
  output_tokens,
});
const CLAUDE = [
  { type: "summary", summary: "#title", leafUuid: "elsewhere" },
  user("ask", null),
  assistant("a1", "ask", { id: "m", content: [toolUse("one")], usage: claudeUsage(1) }),
  assistant(
    "a2",
    "a1",
    { id: "m", content: [toolUse("two")], usage: claudeUsage(30) },
    { timestamp: time(2) },
  ),
  user("r2", "a2", [toolResult("two")]),
  user("r1", "a1", [toolResult("one")]),
  assistant("done", "r1"),
];

const line = (type: string, payload: object) => ({ timestamp: time(3), type, payload });
const said = (role: string, text: string) => ({
  type: "message",
  role,
  content: [{ type: role === "user" ? "input_text" : "output_text", text }],
});
const item = (role: string, text: string) => line("response_item", said(role, text));
const counted = (input_tokens: number, total_tokens: number) =>
  line("event_msg", {
    type: "token_count",
    info: {
      total_token_usage: { total_tokens },
      last_token_usage: {
        input_tokens,
        cached_input_tokens: 4,
        output_tokens: 9,
        reasoning_output_tokens: 2,
      },
    },
  });
const META = line("session_meta", { id: "s", base_instructions: { text: "#rules" } });
const TURN = line("turn_context", { model: "gpt-5" });
const CALL = [
  line("response_item", { type: "reasoning", summary: [], encrypted_content: "x" }),
  line("response_item", { type: "function_call", call_id: "c", name: "read", arguments: "{}" }),
  line("response_item", { type: "function_call_output", call_id: "c", output: "#result" }),
];
const CODEX = [
  META,
  TURN,
  item("user", "#ask"),
  ...CALL,
  counted(10, 19),
  counted(10, 19),
  item("assistant", "#done"),
  counted(20, 48),
];

const HEADER = { sessionId: "s", projectHash: "p" };
const typed = (id: string, content: unknown = [{ text: `#${id}` }]) => ({ id, type: "user", content });
const answer = (id: string, more = {}) => ({
  id,
  type: "gemini",
  timestamp: time(4),
  content: `#${id}`,
  model: "gemini-2.5-pro",
  ...more,
});
const response = (output: string) => [{ functionResponse: { id: "c", name: "read", response: { output } } }];
const CALLING = answer("look", {
  tokens: { input: 50, output: 5, thoughts: 7, cached: 30 },
  toolCalls: [{ id: "c", name: "read", args: {}, result: response("#result") }],
});
const GEMINI = [
  HEADER,
  typed("ask"),
  answer("look"),
  CALLING,
  { $set: { lastUpdated: time(5) } },
  typed("r", response("#result")),
  answer("done", { tokens: { input: 0, output: 0 } }),
];

const PI_MESSAGES = [
  { role: "user", content: "#ask" },
  {
    role: "assistant",
    model: "claude-sonnet-4-5",
    timestamp: START,
    usage: { input: 5, output: 8, cacheRead: 100, cacheWrite: 20 },
    content: [
      { type: "thinking", thinking: "#unsigned" },
      { type: "toolCall", id: "c", name: "read", arguments: {} },
    ],
  },
  { role: "toolResult", toolCallId: "c", content: [text("#result")] },
  { role: "assistant", content: [], stopReason: "error" },
  { role: "bashExecution", command: "#secret", output: "", excludeFromContext: true },
  { role: "bashExecution", command: "#command", output: "#output" },
];
const node = (id: string, parentId: string | null, message: object) => ({
  type: "message",
  id,
  parentId,
  message,
});
const PI = [
  { type: "session", version: 3, id: "s" },
  ...PI_MESSAGES.map((message, index) => node(`${index}`, index ? `${index - 1}` : null, message)),
];

describe("Claude Code", () => {
  test("joins the lines of a reply, and finds parallel results that look like branches", async () => {
    const { request, log } = await read(CLAUDE);
    expect(request).toEqual({
      model: "claude-sonnet-4-5",
      messages: [
        { role: "user", content: [text("#ask")] },
        { role: "assistant", content: [toolUse("one"), toolUse("two")] },
        { role: "user", content: [toolResult("two"), toolResult("one")] },
        { role: "assistant", content: [text("#done")] },
      ],
    });
    expect(log?.requests).toEqual([
      { items: 1, at: START + 1000, usage: billed(125, 30, 100, 20), model: "claude-sonnet-4-5" },
      { items: 3, at: START + 1000, usage: undefined, model: "claude-sonnet-4-5" },
    ]);
  });

  test("takes the newest branch, without side chains and errors", async () => {
    const side = [
      user("task", null, "#task", { isSidechain: true }),
      assistant("report", "task", {}, { isSidechain: true }),
    ];
    const log = [
      user("a", null),
      assistant("b", "a"),
      user("old", "b"),
      user("new", "b"),
      assistant("error", "new", { model: "<synthetic>" }),
      ...side,
    ];
    expect(await marks(log)).toBe("a b new");
    expect(await marks(side)).toBe("task report");
  });

  test.each(["b", "lost", "c", undefined])(
    "reads through a compaction whose logical parent is %s",
    async (logicalParentUuid) => {
      const boundary = {
        type: "system",
        subtype: "compact_boundary",
        uuid: "cut",
        parentUuid: null,
        logicalParentUuid,
      };
      const summary = user("summary", "cut", "#summary", { isCompactSummary: true });
      expect(
        await marks([user("a", null), assistant("b", "a"), boundary, summary, user("c", "summary")]),
      ).toBe("a b c");
    },
  );

  test("reads the attachments that hold their text", async () => {
    const attach = (uuid: string, parentUuid: string, attachment: object, more = {}) => ({
      type: "attachment",
      uuid,
      parentUuid,
      attachment,
      ...more,
    });
    const log = [
      user("a", null),
      attach("1", "a", {
        type: "prompt_snapshot",
        systemPrompt: ["#system"],
        tools: [{ name: "read", description: "#tool" }],
      }),
      attach("2", "1", { type: "date" }, { rendered: [{ content: "#reminder" }] }),
      attach("3", "2", { type: "queued_command", prompt: "#queued" }),
      attach("4", "3", { type: "hook_success", stdout: "#hook" }),
      assistant("b", "4"),
    ];
    expect(await marks(log)).toBe("system tool a reminder queued b");
  });

  test("ends on a cycle, and walks a long chain", async () => {
    expect(await marks([user("a", "b"), assistant("b", "a")])).toBe("a b");
    const chain = Array.from({ length: 30_000 }, (_, index) =>
      (index % 2 ? assistant : user)(`n${index}`, `n${index - 1}`),
    );
    expect((await read(chain)).itemCount).toBe(30_000);
  });

  test("counts a number that is written as 5.0", async () => {
    const { log } = await read(jsonLines(CLAUDE).replaceAll('"input_tokens":5', '"input_tokens":5.0'));
    expect(log?.requests[0]?.usage?.inputTokens).toBe(125);
  });
});

describe("Codex", () => {
  const early = [
    META,
    item("user", "#ask"),
    TURN,
    counted(10, 19),
    ...CALL,
    TURN,
    counted(10, 19),
    counted(20, 48),
    item("assistant", "#done"),
  ];

  test.each([
    ["after", CODEX],
    ["before", early],
  ])("finds the usage %s its reply, and skips repeats", async (_, log) => {
    expect(await marks(log)).toBe("rules ask result done");
    expect((await read(log)).log?.requests).toEqual([
      { items: 1, at: START + 3000, usage: billed(10, 9, 4), model: "gpt-5" },
      { items: 4, at: START + 3000, usage: billed(20, 9, 4), model: "gpt-5" },
    ]);
  });

  test("leaves out summaries and the turns that were rolled back", async () => {
    const log = [
      ...CODEX,
      TURN,
      item("assistant", "#summary"),
      counted(30, 87),
      line("compacted", { message: "So far:\n#summary", replacement_history: [said("user", "#copy")] }),
      item("user", "#undone"),
      item("assistant", "#gone"),
      item("user", "<turn_aborted>#note</turn_aborted>"),
      line("event_msg", { type: "thread_rolled_back", num_turns: 1 }),
      line("response_item", { type: "ghost_snapshot", ghost_commit: "#commit" }),
      item("user", "#next"),
    ];
    expect(await marks(log)).toBe("rules ask result done next");
    expect((await read(log)).log?.requests).toHaveLength(2);
  });

  test("reads the early rollouts, which have no wrapper", async () => {
    const header = { id: "s", timestamp: time(0), instructions: "#rules" };
    const items = [said("user", "#ask"), said("assistant", "#done")];
    expect(await marks([header, { record_type: "state" }, ...items])).toBe("rules ask done");
    expect(await marks(JSON.stringify({ session: header, items }, null, 2))).toBe("rules ask done");
  });
});

describe("Gemini CLI", () => {
  const document = JSON.stringify(
    {
      ...HEADER,
      messages: [typed("ask", "#ask"), { id: "i", type: "info", content: "#info" }, CALLING, answer("done")],
    },
    null,
    2,
  );

  test.each([
    ["lines", GEMINI],
    ["one document", document],
  ])("reads %s, with each result once", async (_, log) => {
    expect(await marks(log)).toBe("ask look result done");
    expect((await read(log)).log?.requests).toEqual([
      { items: 1, at: START + 4000, usage: billed(50, 12, 30), model: "gemini-2.5-pro" },
      { items: 3, at: START + 4000, usage: undefined, model: "gemini-2.5-pro" },
    ]);
  });

  const later = [typed("more"), answer("reply")];
  const copies = [
    typed("s", "<state_snapshot>#summary"),
    { id: "copy", type: "gemini", content: [{ text: "#done" }] },
  ];
  test.each([
    ["a rewind", [...later, { $rewindTo: "more" }], "ask look result done"],
    ["a turn taken back", [...later, { $patch: { removeIds: ["more", "reply"] } }], "ask look result done"],
    ["an edit", [{ $patch: { updates: [{ id: "ask", content: "#edited" }] } }], "edited look result done"],
    [
      "a new order",
      [typed("first"), { $patch: { orderIds: ["first", "ask", "look", "r", "done"] } }],
      "first ask look result done",
    ],
    [
      "a masked result",
      [{ $patch: { id: "r", content: response("<tool_output_masked>") } }],
      "ask look result done",
    ],
    [
      "a compaction by $patch",
      [...copies, { $patch: { removeIds: ["ask", "look", "r", "done"] } }, ...later],
      "ask look result done more reply",
    ],
    ["a compaction by $set", [{ $set: { messages: copies } }, ...later], "ask look result done more reply"],
  ])("gives the whole history after %s", async (_, edits, expected) => {
    expect(await marks([...GEMINI, ...edits])).toBe(expected);
  });
});

describe("pi", () => {
  const versionOne = [
    { type: "session", id: "s" },
    ...PI_MESSAGES.map((message) => ({ type: "message", message })),
  ];

  test.each([
    [3, PI],
    [1, versionOne],
  ])("reads version %i", async (_, log) => {
    expect(await marks(log)).toBe("ask unsigned result command output");
    expect((await read(log)).log?.requests).toEqual([
      { items: 1, at: START, usage: billed(125, 8, 100, 20), model: "claude-sonnet-4-5" },
    ]);
  });

  test("takes the newest branch through a compaction, with the prompt and tools as they were last", async () => {
    const tool = (name: string) => ({ name, description: `#${name}`, parameters: { type: "object" } });
    const log = [
      ...PI,
      node("s1", "2", {
        role: "system",
        content: "",
        sections: { a: "#old", b: "#removed" },
        toolsAdded: [tool("read"), tool("write")],
      }),
      { type: "compaction", id: "cut", parentId: "s1", summary: "#summary" },
      node("s2", "cut", {
        role: "system",
        content: "",
        sections: { a: "#prompt", b: null },
        toolsRemoved: [{ name: "write" }],
      }),
      node("u", "s2", { role: "user", content: "#next" }),
    ];
    expect(await marks(log)).toBe("prompt read ask unsigned result next");
  });
});

describe.each([
  ["Claude Code", "anthropic", CLAUDE],
  ["Codex", "openai-responses", CODEX],
  ["Gemini CLI", "gemini", GEMINI],
  ["pi", "anthropic", PI],
])("a log of %s", (agent, format, entries) => {
  const input = jsonLines(entries);

  test("is inspected, and compacted to a request that is read again", async () => {
    const { request, log } = await read(input);
    expect(log?.agent).toBe(agent);
    const inspected = await run(["inspect", "--json", "--format", format], { input });
    expect(inspected).toMatchObject({ code: 0, stderr: "" });
    const { stdout } = await run(["compact", "--window", "100k"], { input });
    expect(JSON.parse(stdout)).toEqual(request);
    expect(await run(["inspect", "--json"], { input: stdout })).toEqual(inspected);
  });

  test("may have a torn last line, even inside a character", async () => {
    const whole = await run(["inspect", "--json"], { input });
    const torn = Buffer.from(`${input}{"text":"日`);
    expect(await run(["inspect", "--json"], { input: torn })).toEqual(whole);
    expect(await run(["inspect", "--json"], { input: torn.subarray(0, -1) })).toEqual(whole);
  });

  test("is refused with a broken line in the middle, another format or no messages", async () => {
    expectRefusal(
      await run(["inspect"], { input: `${input}{"a":\n{}` }),
      `line ${entries.length + 1}, column`,
    );
    expectRefusal(
      await run(["inspect", "--format", "openai-chat"], { input }),
      `but it is a log of ${agent}`,
    );
    expectRefusal(await run(["inspect"], { input: jsonLines(entries.slice(0, 1)) }), "holds no messages");
  });

  test("gives a result or a clear error when any member has the wrong type", async () => {
    const keys = new Set(input.match(/(?<=")[\w$]+(?=":)/g));
    for (const key of keys)
      for (const wrong of [null, 1, [null], { toString: 1 }]) {
        const spoiled = entries.map((entry) =>
          JSON.stringify(entry, (name, value) => (name === key ? wrong : value)),
        );
        const outcome = await read(spoiled.join("\n")).then(() => "", String);
        expect(outcome, key).not.toMatch(/Cannot|not a function|not iterable/);
      }
  });
});

test("a torn last line stays an error in plain JSON Lines", async () => {
  const torn = Buffer.from('{"role":"user","content":"Hi"}\n{"role":"assistant","content":"日');
  expectRefusal(await run(["inspect"], { input: torn }), "line 2, column");
  expectRefusal(await run(["inspect"], { input: torn.subarray(0, -1) }), "invalid UTF-8");
});

test.each<[string, unknown]>([
  ["an SQLite database", "SQLite format 3\0"],
  ["opencode's SQLite database", "SQLite format 3\0CREATE TABLE `part` (`id` text, `message_id` text)"],
  ["Aider's Markdown history", "\n# aider chat started at 2026-01-01\n\n#### Hi\n"],
  ["an export of opencode", { info: {}, messages: [{ info: { role: "user" }, parts: [text("Hi")] }] }],
  ["Copilot CLI", '{"type":"session.start","data":{}}\n{"type":"user.mess'],
  ["Cline", [{ ts: 1, type: "say", say: "text", text: "Hi" }]],
  ["ChatGPT", [{ title: "Hi", mapping: {}, current_node: "a" }]],
  ["Claude.ai", [{ uuid: "a", chat_messages: [] }]],
  ["LangChain", [{ lc: 1, type: "constructor", id: ["HumanMessage"], kwargs: { content: "Hi" } }]],
  ["LangChain", { messages: [{ type: "human", data: { content: "Hi" } }] }],
  ["AI SDK's UI messages", [{ id: "a", role: "user", parts: [text("Hi")] }]],
  ["Qwen Code", { uuid: "a", parentUuid: null, type: "user", message: { parts: [{ text: "Hi" }] } }],
  ["Claude Code's history.jsonl", { display: "Hi", timestamp: 1, project: "/app" }],
  ["Codex's history.jsonl", { session_id: "s", ts: 1, text: "Hi" }],
  ["Gemini CLI's logs.json", [{ sessionId: "s", messageId: 0, type: "user", message: "Hi" }]],
])("refuses by name: %s", async (name, content) => {
  const path = scratch({ file: typeof content === "string" ? content : JSON.stringify(content) });
  expectRefusal(await run(["inspect", path("file")]), new RegExp(`${name}.*does not read`));
});
