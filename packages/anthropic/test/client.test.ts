import Anthropic, { APIPromise } from "@anthropic-ai/sdk";
import { createCompactor, isCompactionError } from "@contextfold/core";
import { describe, expect, it } from "vitest";
import { anthropic, compact, withCompaction } from "../src/index.ts";
import { BASE, history, prose, setUp, WINDOW } from "./support.ts";

const long = () => ({ ...BASE, messages: history(5000) });
const short = () => ({ ...BASE, messages: history(2000) });

describe("withCompaction", () => {
  it("returns a client of the same class, and leaves the given one as it was", async () => {
    const { client, plain, refusals } = await setUp();
    expect(client).toBeInstanceOf(Anthropic);
    const call = client.messages.create(long());
    expect(call).toBeInstanceOf(APIPromise);
    expect((await call)._request_id).toBeTypeOf("string");
    expect(refusals()).toEqual([]);
    await expect(plain.messages.create(long())).rejects.toBeInstanceOf(Anthropic.BadRequestError);
  });

  it("works with the SDK's helpers", async () => {
    const { client, refusals } = await setUp();
    expect(await client.messages.stream(long()).finalText()).not.toBe("");
    expect(await client.beta.messages.stream(long()).finalText()).not.toBe("");

    const schema = { type: "object", properties: { count: { type: "number" } }, required: ["count"] };
    const format = { type: "json_schema", schema, parse: JSON.parse };
    const parsed = await client.messages.parse({ ...long(), output_config: { format } });
    expect(parsed.parsed_output).toEqual({ count: expect.any(Number) });

    const { data, response, request_id } = await client.messages.create(long()).withResponse();
    expect([data.type, response.status, request_id]).toEqual(["message", 200, data._request_id]);
    expect(await (await client.messages.create(long()).asResponse()).json()).toMatchObject({
      type: "message",
    });
    const raw = await client.messages.create({ ...long(), stream: true }).asResponse();
    expect(await raw.text()).toMatch(/^event: message_start.*message_stop/s);

    const branches = (await client.messages.create({ ...long(), stream: true })).tee();
    const [left, right] = await Promise.all(branches.map((branch) => Array.fromAsync(branch)));
    expect(left).toEqual(right);
    expect(refusals()).toEqual([]);
  });

  it.each([false, true])(
    "compacts each step of a tool runner (stream: %s), which keeps its whole history",
    async (stream) => {
      let steps = 0;
      const model = ({ tools }) =>
        tools.length > 0 && ++steps <= 30 ? { calls: [{ name: "read", input: {} }] } : undefined;
      const { client, refusals, reports } = await setUp({}, { model });
      const read = {
        name: "read",
        input_schema: { type: "object" },
        parse: (input) => input,
        run: () => prose(400),
      };
      const messages = [{ role: "user", content: "Go through the log." }];
      const runner = client.beta.messages.toolRunner({
        ...BASE,
        thinking: { type: "adaptive" },
        messages,
        tools: [read],
        stream,
      });
      expect((await runner.runUntilDone()).stop_reason).toBe("end_turn");
      expect(runner.params.messages).toHaveLength(62);
      expect(reports.length).toBeGreaterThan(2);
      expect(refusals()).toEqual([]);
    },
  );

  it("passes a caller's own thread on, with a warning", async () => {
    const { client, warnings, last } = await setUp();
    const thread = client.beta.messages.thread(BASE);
    await thread.send({ role: "user", content: "Hello." });
    await thread.send({ role: "user", content: "Hello again." });
    expect(last().body).toMatchObject({ thread: { type: "continue" }, messages: [{ role: "user" }] });
    expect(warnings).toEqual(["remote-history"]);
  });

  it("passes other calls through", async () => {
    const { client, emulator } = await setUp();
    const { model, messages } = long();
    expect((await client.messages.countTokens({ model, messages })).input_tokens).toBeGreaterThan(WINDOW);
    await client.models.retrieve(model);
    expect(emulator.exchanges.map(({ endpoint }) => endpoint)).toEqual(["count", "models"]);
  });

  it("keeps request options, and gives the summarizer only the headers that name the account", async () => {
    const { client, emulator, last } = await setUp();
    await client.messages.create({ ...long(), workspace_id: "w1" }, { headers: { "x-trace": "7" } });
    expect(last().headers).toMatchObject({ "x-trace": "7", "anthropic-workspace-id": "w1" });
    const [summary] = emulator.exchanges;
    expect(summary.headers["anthropic-workspace-id"]).toBe("w1");
    expect(summary.headers["x-trace"]).toBeUndefined();
    expect(Object.keys(summary.body).sort()).toEqual(["max_tokens", "messages", "model", "stream"]);
  });

  it("throws the SDK's own abort error when aborted during a summary", async () => {
    const controller = new AbortController();
    const { client, emulator } = await setUp({ summarizer: () => new Promise(() => controller.abort()) });
    await expect(client.messages.create(long(), { signal: controller.signal })).rejects.toBeInstanceOf(
      Anthropic.APIUserAbortError,
    );
    expect(emulator.exchanges).toEqual([]);
  });

  it("sends the history as it stood at the call", async () => {
    const { client, last } = await setUp({ window: undefined });
    const request = short();
    const call = client.messages.create(request);
    await new Promise(setImmediate);
    request.messages.push({ role: "assistant", content: "" });
    await call;
    expect(last().body.messages).toEqual(history(2000));
  });

  it("keeps working in clones, and compacts once if wrapped twice", async () => {
    const { client, reports, emulator } = await setUp();
    await client.withOptions({ timeout: 5000 }).messages.create(long());
    await client.withOptions({ apiKey: "other" }).messages.create(long());
    expect(reports).toHaveLength(1);

    const before = emulator.exchanges.length;
    await withCompaction(client, { window: WINDOW, strategy: "keep-window" }).messages.create(long());
    expect([reports.length, emulator.exchanges.length - before]).toEqual([1, 1]);
  });

  it("lets a typed error be recognised through the stream helper", async () => {
    const { client } = await setUp();
    const stream = client.messages.stream({ ...BASE, messages: [{ role: "user", content: prose(9000) }] });
    expect(isCompactionError(await stream.done().catch((error) => error), "cannot-fit")).toBe(true);
  });

  it("refuses at once a wrong option, and a client that it cannot hook into", async () => {
    const { plain } = await setUp();
    expect(() => withCompaction(plain, { window: "big" })).toThrow(/"window" is "big"/);
    const changed = Object.assign(plain.withOptions({}), { post: () => Promise.resolve() });
    for (const client of [changed, {}, undefined])
      expect(() => withCompaction(client)).toThrow(/cannot hook.*@anthropic-ai\/sdk/);
    await expect(compact(plain, long())).rejects.toThrow(/take what withCompaction/);
  });

  it("uses the view of compact() in later calls, also with other betas", async () => {
    const { client, last } = await setUp();
    const { request, report } = await compact(client, short(), { instructions: "Keep the crews." });
    expect(report.compaction).toMatchObject({ trigger: "manual", strategy: "head-summarize" });
    await client.beta.messages.create({ ...short(), betas: ["some-beta"] });
    expect(last().body.messages).toEqual(request.messages);
  });

  it("lets another model write the summaries", async () => {
    const { client, emulator } = await setUp({
      summarizer: { model: "claude-haiku-5-5", params: { service_tier: "standard_only" } },
    });
    await client.messages.create(long());
    const summaries = emulator.exchanges.filter(({ body }) => body?.model === "claude-haiku-5-5");
    expect(summaries.length).toBeGreaterThan(0);
    for (const { body } of summaries)
      expect(body).toMatchObject({ service_tier: "standard_only", stream: true });
  });

  it.each(["length", "refusal"])("refuses a summary that ends by %s", async (stop) => {
    const model = ({ messages }) => (messages.length === 1 ? { text: "Half a summ", stop } : undefined);
    const { client, reports, last } = await setUp({}, { model });
    await client.messages.create(long());
    expect(reports[0]).toMatchObject({ strategy: "keep-window", fallbacks: [{ outcome: "failed" }] });
    expect(JSON.stringify(last().body)).not.toContain("Half a summ");
  });
});

describe("an overflow that is no HTTP error", () => {
  it("is retried within a stream, unseen by the stream helper", async () => {
    const { client, emulator, reports } = await setUp({ strategy: "keep-window" });
    emulator.inject("overflow-in-stream");
    const types = [];
    const stream = client.messages.stream(short()).on("streamEvent", ({ type }) => types.push(type));
    expect((await stream.finalMessage()).stop_reason).toBe("end_turn");
    expect(types.filter((type) => type === "message_start")).toHaveLength(1);
    expect(reports.map(({ trigger }) => trigger)).toEqual(["overflow"]);
  });

  it("reaches the caller from the second stream", async () => {
    const { client, emulator } = await setUp({ strategy: "keep-window" });
    emulator.inject("overflow-in-stream", { times: 5 });
    await expect(client.messages.stream(short()).done()).rejects.toBeInstanceOf(Anthropic.APIError);
    expect(emulator.exchanges).toHaveLength(2);
  });

  it("is retried in a 200, and withResponse gives the retry's response", async () => {
    const { client, emulator } = await setUp({ strategy: "keep-window" });
    emulator.inject("overflow-in-200");
    const { data, request_id } = await client.messages.create(short()).withResponse();
    expect([data.stop_reason, request_id, emulator.exchanges.length]).toEqual([
      "end_turn",
      data._request_id,
      2,
    ]);
  });

  it("is retried when the window cut the reply short", async () => {
    const model = ({ messages }) => (messages.length > 1 ? { text: prose(900) } : undefined);
    const { client, emulator } = await setUp({ window: 100_000, strategy: "keep-window" }, { model });
    const reply = await client.messages.create({ ...BASE, max_tokens: 1500, messages: history(3000) });
    expect([reply.stop_reason, emulator.exchanges.length]).toEqual(["end_turn", 2]);
  });

  it("is retried step by step too, in a stream that send() is given", async () => {
    const { plain, emulator } = await setUp();
    const compactor = createCompactor({ provider: anthropic(plain), strategy: "keep-window" });
    emulator.inject("overflow-in-stream");
    const stream = await compactor.send({ ...short(), stream: true }, (view, options) =>
      plain.messages.create(view, options),
    );
    expect((await Array.fromAsync(stream)).at(-1).type).toBe("message_stop");
  });
});

describe("measuring", () => {
  it("asks the Models API for the window once, and falls back on the table", async () => {
    const { plain, emulator } = await setUp();
    const compactor = createCompactor({ provider: anthropic(plain) });
    for (const _ of [1, 2]) expect((await compactor.prepare(short())).report.window).toBe(WINDOW);
    expect(emulator.exchanges).toHaveLength(1);

    emulator.inject("overloaded", { when: () => true, times: Infinity });
    expect(await anthropic(plain).limits("claude-haiku-4-5")).toEqual({ window: 200_000 });
  });

  it("counts exactly on request, which needs a client", async () => {
    const { plain } = await setUp();
    const request = {
      ...short(),
      system: "Be brief.",
      tools: [{ name: "read", input_schema: { type: "object" } }],
    };
    const { report } = await createCompactor({ provider: anthropic(plain), counter: "exact" }).prepare(
      request,
    );
    expect(report.tokens).toBe((await plain.messages.create(request)).usage.input_tokens);
    expect(() => createCompactor({ provider: anthropic(), counter: "exact" })).toThrow(/cannot count/);
  });
});
