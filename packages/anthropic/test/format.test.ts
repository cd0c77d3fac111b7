import { createCompactor } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { anthropic } from "../src/index.ts";

const words = (count) => "word ".repeat(count);
const user = (...content) => ({ role: "user", content });
const assistant = (...content) => ({ role: "assistant", content });
const text = (value) => ({ type: "text", text: value });
const use = (id, input = {}) => ({ type: "tool_use", id, name: "read", input });
const result = (id, content, extra = {}) => ({ type: "tool_result", tool_use_id: id, content, ...extra });
const thinking = { type: "thinking", thinking: "", signature: "sealed" };
const loop = (count, size = 300, first = 0) =>
  Array.from({ length: count }, (_, n) => [
    assistant(use(`t${first + n}`)),
    user(result(`t${first + n}`, words(size))),
  ]).flat();
const task = user(text("Do the task."));

const compactorWith = (options) => createCompactor({ provider: anthropic(), window: 8000, ...options });
const viewOf = async (messages, options = {}) =>
  (await compactorWith(options).prepare({ messages })).request.messages;

describe("the Messages format", () => {
  it("passes on blocks and fields that it has never seen", async () => {
    const novel = [
      { ...assistant({ type: "hologram", frames: [1] }, use("x")), mood: "calm" },
      user(result("x", [{ type: "scent" }])),
    ];
    expect((await viewOf([task, ...loop(40), ...novel])).slice(-2)).toEqual(novel);
  });

  it("strips thinking from before an edit, drops what that empties, and keeps later thinking", async () => {
    const compactor = compactorWith({});
    const messages = [
      task,
      ...loop(8, 800),
      assistant({ type: "redacted_thinking", data: "x" }),
      user(text("Go on.")),
      assistant(thinking, use("a")),
      user(result("a", "ok")),
    ];
    const first = await compactor.prepare({ messages });
    expect(first.report.compaction.steps).toEqual(["prune"]);
    expect(JSON.stringify(first.request)).not.toMatch(/thinking|"content":\[\]/);
    const later = assistant(thinking, use("b"));
    expect(
      (await compactor.prepare({ messages: [...messages, later, user(result("b", "ok"))] })).request.messages,
    ).toContain(later);
  });

  it("keeps the cache marker and error flag of a result that it shortens", async () => {
    const extra = { cache_control: { type: "ephemeral" }, is_error: true };
    expect(
      (await viewOf([task, assistant(use("a")), user(result("a", [text(words(20_000))], extra))])).at(-1)
        .content[0],
    ).toMatchObject(extra);
  });

  it("keeps the digits of a large integer in a call that it clips", async () => {
    const input = { id: JSON.rawJSON("12345678901234567891"), body: words(20_000) };
    expect(JSON.stringify(await viewOf([task, assistant(use("a", input)), user(result("a", "ok"))]))).toMatch(
      /"id":12345678901234567891,.*clipped/,
    );
  });

  it("never rewrites a server tool's result or a reference to a tool", async () => {
    const search = assistant(
      { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: { query: "queues" } },
      {
        type: "web_search_tool_result",
        tool_use_id: "srvtoolu_1",
        content: [{ type: "web_search_result", encrypted_content: "x".repeat(2000) }],
      },
      use("a"),
    );
    const reference = user(result("a", [text(words(300)), { type: "tool_reference", tool_name: "deploy" }]));
    expect(
      (await viewOf([task, search, reference, ...loop(14, 2000)], { window: 32_000 })).slice(1, 3),
    ).toEqual([search, reference]);
  });

  it("keeps a server tool's call for a result that comes many rounds later", async () => {
    const start = [
      assistant({ type: "server_tool_use", id: "srvtoolu_1", name: "code_execution", input: {} }, use("a")),
      user(result("a", "ok")),
    ];
    const finish = [
      assistant(
        { type: "code_execution_tool_result", tool_use_id: "srvtoolu_1", content: { stdout: "" } },
        use("z"),
      ),
      user(result("z", "ok")),
    ];
    for (const ending of [[], finish]) {
      expect(await viewOf([task, ...start, ...loop(40), ...ending], { prune: false })).toEqual(
        expect.arrayContaining(start),
      );
    }
  });

  it("keeps a running call open across a cut, and lets it go once it has ended", async () => {
    const running = [assistant(use("slow")), user(result("slow", "started", { status: "running" }))];
    const ended = [assistant(text("Waiting.")), user(result("slow", "finished", { status: "completed" }))];
    expect(await viewOf([task, ...running, ...loop(40)], { prune: false })).toEqual(
      expect.arrayContaining(running),
    );
    expect(await viewOf([task, ...running, ...loop(40), ...ended], { prune: false })).toEqual(
      expect.arrayContaining([...running, ...ended]),
    );
    expect(
      JSON.stringify(await viewOf([task, ...running, ...ended, ...loop(40)], { prune: false })),
    ).not.toContain('"slow"');
  });

  it("counts from the server's last compaction block, and keeps that block first after a cut", async () => {
    const block = { type: "compaction", content: "What went before." };
    const messages = [task, ...loop(40), assistant(block, text("Done.")), user(text("Next."))];
    expect(await viewOf(messages)).toBe(messages);
    const view = await viewOf([...messages, ...loop(40, 300, 40)], { prune: false });
    expect(view.slice(0, 3)).toEqual([
      assistant(block),
      { role: "user", content: expect.stringContaining("generated record") },
      user(text("Next.")),
    ]);
  });

  it("takes a failed compaction block for no boundary", async () => {
    const view = await viewOf([
      task,
      ...loop(40),
      assistant({ type: "compaction", content: null }, text("Done.")),
      user(text("Next.")),
    ]);
    expect(view.length).toBeLessThan(30);
  });

  it("moves results ahead of text, and drops an empty turn", async () => {
    const view = await viewOf([
      task,
      assistant(),
      user(text("Well?")),
      assistant(use("a")),
      user(text("Here."), result("a", "ok")),
    ]);
    expect(view).toEqual([
      task,
      user(text("Well?")),
      assistant(use("a")),
      user(result("a", "ok"), text("Here.")),
    ]);
  });

  it("takes a system message that carries settings alone", async () => {
    const messages = [task, { role: "system", output_config: { effort: "low" } }];
    expect(await viewOf(messages)).toBe(messages);
  });

  it("leaves alone turns that the API joins by itself", async () => {
    const messages = [
      task,
      assistant(use("a")),
      assistant(use("b")),
      user(result("a", "1")),
      user(result("b", "2")),
    ];
    expect(await viewOf(messages)).toBe(messages);
  });

  it("prices a text document by its text, and a PDF by its pages", async () => {
    const sizeOf = async (source) =>
      (await compactorWith({}).inspect({ messages: [user({ type: "document", source })] })).tokens;
    expect(await sizeOf({ type: "text", data: words(5000) })).toSatisfy(
      (tokens) => tokens > 5000 && tokens < 6000,
    );
    expect(await sizeOf({ type: "base64", data: "JVBE".repeat(40_000) })).toBeLessThan(7000);
  });

  it("drops the oldest images before the request passes the byte limit", async () => {
    const picture = { type: "image", source: { type: "base64", data: "A".repeat(1_000_000) } };
    const messages = [
      task,
      ...Array.from({ length: 40 }, (_, n) => [
        assistant(use(`t${n}`)),
        user(result(`t${n}`, [picture])),
      ]).flat(),
    ];
    const view = await viewOf(messages, { window: 1_000_000 });
    expect(JSON.stringify(view).length).toBeLessThan(10_000_000);
    expect([view.length, view.at(-1)]).toEqual([messages.length, messages.at(-1)]);
  });

  it("passes on the continuation of a thread, with one warning", async () => {
    const request = {
      messages: [user(result("earlier", words(9000)))],
      thread: { type: "continue", previous_message_id: "m" },
    };
    expect(await compactorWith({}).prepare(request)).toMatchObject({
      request,
      report: { warnings: [{ code: "remote-history" }] },
    });
  });

  it("lowers a thinking budget together with the allowance", () => {
    const request = {
      messages: [],
      max_tokens: 64_000,
      thinking: { type: "enabled", budget_tokens: 32_000 },
    };
    expect(anthropic().format.limitOutput(request, 8000)).toMatchObject({
      max_tokens: 8000,
      thinking: { budget_tokens: 6000 },
    });
    expect(anthropic().format.limitOutput(request, 900)).toEqual({ messages: [], max_tokens: 900 });
  });

  it("reads the size of the request from the server's first step", () => {
    const step = (type, tokens) => ({
      type,
      input_tokens: tokens,
      cache_read_input_tokens: 100,
      cache_creation_input_tokens: null,
    });
    const usageOf = (...iterations) => anthropic().usage({ usage: { input_tokens: 9999, iterations } });
    expect(usageOf(step("message", 50), step("message", 700))).toEqual({ inputTokens: 150 });
    expect(usageOf(step("compaction", 50), step("message", 700))).toBeUndefined();
  });
});
