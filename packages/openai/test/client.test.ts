import { isCompactionError } from "@contextfold/core";
import OpenAI, { APIPromise, AzureOpenAI } from "openai";
import { describe, expect, it, vi } from "vitest";
import { compact, withCompaction } from "../src/index.ts";
import { history, model, prose, setUp } from "./support.ts";

const chat = (tokens = 5000) => ({ model, messages: history(tokens) });
const responses = (tokens = 5000) => ({ model, input: history(tokens) });
const schema = {
  type: "object",
  properties: { count: { type: "number" } },
  required: ["count"],
  additionalProperties: false,
};

describe("withCompaction", () => {
  it("returns a client of the same class, and leaves the given one as it was", async () => {
    const { client, plain, refusals } = await setUp();
    expect(client).toBeInstanceOf(OpenAI);
    const call = client.responses.create(responses());
    expect(call).toBeInstanceOf(APIPromise);
    const { output_text, _request_id } = await call;
    expect([output_text, _request_id]).toEqual([expect.stringMatching(/./), expect.stringMatching(/^req_/)]);
    expect(refusals()).toEqual([]);
    await expect(plain.responses.create(responses())).rejects.toBeInstanceOf(OpenAI.BadRequestError);
  });

  it("works with the SDK's helpers on both APIs", async () => {
    const { client, refusals } = await setUp();
    expect(await client.chat.completions.stream(chat()).finalContent()).toMatch(/./);
    expect((await client.responses.stream(responses()).finalResponse()).output_text).toMatch(/./);
    expect((await client.beta.responses.create(responses())).status).toBe("completed");

    const format = { type: "json_schema", name: "answer", schema, strict: true };
    const count = { count: expect.any(Number) };
    const completion = await client.chat.completions.parse({
      ...chat(),
      response_format: { type: "json_schema", json_schema: format },
    });
    expect(completion.choices[0].message.parsed).toEqual(count);
    const { data, response, request_id } = await client.responses
      .parse({ ...responses(), text: { format } })
      .withResponse();
    expect([data.output_parsed, response.status, request_id]).toEqual([count, 200, data._request_id]);

    expect(await (await client.responses.create(responses()).asResponse()).json()).toMatchObject({
      object: "response",
    });
    const raw = await client.chat.completions.create({ ...chat(), stream: true }).asResponse();
    expect(await raw.text()).toContain("[DONE]");
    const stream = await client.chat.completions.create({ ...chat(), stream: true });
    expect(await new Response(stream.toReadableStream()).text()).toContain('"finish_reason":"stop"');
    await expect(Array.fromAsync(stream)).rejects.toThrow(/consumed/);
    expect(refusals()).toEqual([]);
  });

  it.each([false, true])(
    "compacts each step of runTools (stream: %s), which keeps its whole history",
    async (stream) => {
      let steps = 0;
      const script = ({ tools }) =>
        tools.length > 0 && ++steps <= 30 ? { calls: [{ name: "read", input: {} }] } : undefined;
      const { client, refusals, reports } = await setUp({}, { model: script });
      const tools = [
        {
          type: "function",
          function: { name: "read", parameters: { type: "object" }, function: () => prose(400) },
        },
      ];
      const messages = [{ role: "user", content: "Go through the log." }];
      const runner = client.chat.completions.runTools(
        { model, messages, tools, stream },
        { maxChatCompletions: 40 },
      );
      expect(await runner.finalContent()).toMatch(/./);
      expect(runner.messages).toHaveLength(62);
      expect(reports.length).toBeGreaterThan(2);
      expect(refusals()).toEqual([]);
    },
  );

  it("passes other calls through", async () => {
    const { client, emulator } = await setUp();
    expect((await client.responses.inputTokens.count(responses())).input_tokens).toBeGreaterThan(5000);
    await client.responses.compact(responses(2000));
    expect(emulator.exchanges.map(({ body }) => body.input.length)).toEqual([41, 41]);
  });

  it("leaves retries of a busy server to the SDK, and compacts only once", async () => {
    const { client, emulator, reports } = await setUp({ summarizer: async () => "Boxes were moved." });
    emulator.inject({
      status: 429,
      body: { error: { message: "Slow down." } },
      headers: { "retry-after-ms": "1" },
    });
    await client.chat.completions.create(chat(3500), { maxRetries: 1, headers: { "x-trace": "7" } });
    const [first, second] = emulator.exchanges;
    expect([second.body, second.headers["x-trace"]]).toEqual([first.body, "7"]);
    expect(reports).toHaveLength(1);
  });

  it("throws its own errors as they are, and the SDK's for an abort", async () => {
    const controller = new AbortController();
    const { client, emulator } = await setUp({ summarizer: () => new Promise(() => controller.abort()) });
    const error = await client.responses
      .create({ model, input: prose(9000) }, { maxRetries: 2 })
      .catch((thrown) => thrown);
    expect([error.code, isCompactionError(error)]).toEqual(["cannot-fit", true]);
    await expect(client.responses.create(responses(), { signal: controller.signal })).rejects.toBeInstanceOf(
      OpenAI.APIUserAbortError,
    );
    expect(emulator.exchanges).toEqual([]);
  });

  it("closes the connection when the caller leaves a stream", async () => {
    const { client } = await setUp({}, { streamDelay: 20 });
    const stream = await client.responses.create({ model, input: "Give a long answer.", stream: true });
    for await (const _ of stream) break;
    expect(stream.controller.signal.aborted).toBe(true);
  });

  it("refuses a subclass whose copies would go to another address", () => {
    class Gateway extends OpenAI {
      constructor({ url }) {
        super({ baseURL: url ?? "http://127.0.0.1/default", apiKey: "key" });
      }
    }
    expect(() => withCompaction(new Gateway({ url: "http://127.0.0.1/mine" }))).toThrow(/loses the base URL/);
  });

  it("sends summaries to an address that is assigned after wrapping", async () => {
    const [{ client, emulator }, other] = [await setUp(), await setUp()];
    client.baseURL = other.emulator.url;
    await client.chat.completions.create(chat());
    expect([emulator.exchanges.length, other.emulator.exchanges.length > 1]).toEqual([0, true]);
  });

  it("wraps the Azure client, whose summaries go to the same deployment", async () => {
    const { emulator } = await setUp();
    const paths = [];
    const azure = new AzureOpenAI({
      endpoint: "http://127.0.0.1",
      apiKey: "key",
      apiVersion: "1",
      fetch: (url, init) => {
        paths.push(new URL(url).pathname);
        return fetch(`${emulator.url}/chat/completions`, {
          ...init,
          headers: { authorization: "Bearer key" },
        });
      },
    });
    const client = withCompaction(azure, { window: 4000 });
    await client.chat.completions.create(chat(3500));
    expect(client).toBeInstanceOf(AzureOpenAI);
    expect(paths.length).toBeGreaterThan(1);
    expect(new Set(paths)).toEqual(new Set([`/openai/deployments/${model}/chat/completions`]));
  });

  it("joins the record and the request for a chat template that has refused two user messages in a row", async () => {
    const { client, emulator, last } = await setUp({ strategy: "keep-window" });
    const repeats = ({ body: { messages } }) =>
      messages.some(({ role }, index) => role === messages[index + 1]?.role);
    const error = { message: "Conversation roles must alternate user/assistant/user/assistant/..." };
    emulator.inject({ status: 400, body: { error } }, { when: repeats, times: Infinity });
    for (const _ of [1, 2]) await client.chat.completions.create(chat());
    expect(emulator.exchanges.map(({ status }) => status)).toEqual([400, 200, 200]);
    const [refused] = emulator.exchanges;
    const textOf = ({ body }) => body.messages.map(({ content }) => content).join("\n\n");
    expect(textOf(last())).toBe(textOf(refused));
  });

  it("compacts on request in either API", async () => {
    const { client, last } = await setUp();
    const [asChat, asResponses] = [await compact(client, chat(2000)), await compact(client, responses(2000))];
    expect(last().body).toMatchObject({ store: false, stream: true });
    await client.chat.completions.create(chat(2000));
    expect(last().body.messages).toEqual(asChat.request.messages);
    await client.responses.create(responses(2000));
    expect(last().body.input).toEqual(asResponses.request.input);
    expect(last().body.input.length).toBeLessThan(41);
  });

  it.each(["length", "refusal"])("refuses a summary that ends by %s", async (stop) => {
    const script = ({ messages }) => (messages.length === 1 ? { text: "Half a summ", stop } : undefined);
    const { client, reports } = await setUp({}, { model: script });
    await client.chat.completions.create(chat());
    await client.responses.create(responses());
    expect(reports.map(({ strategy }) => strategy)).toEqual(["keep-window", "keep-window"]);
  });
});

describe("an overflow that is no HTTP error", () => {
  const calls = {
    chat: async (client) => (await client.chat.completions.create(chat(2000))).choices[0].message.content,
    "streamed chat": (client) => client.chat.completions.stream(chat(2000)).finalContent(),
    response: async (client) => (await client.responses.create(responses(2000))).output_text,
    "streamed response": async (client) =>
      (await client.responses.stream(responses(2000)).finalResponse()).output_text,
  };

  it.each([
    ["overflow-in-200", "chat"],
    ["overflow-in-200", "response"],
    ["overflow-in-200", "streamed chat"],
    ["overflow-in-200", "streamed response"],
    ["overflow-in-stream", "streamed chat"],
    ["overflow-in-stream", "streamed response"],
    ["overflow-as-failed", "response"],
    ["overflow-as-failed", "streamed response"],
  ])("is retried once: %s, for a %s", async (fault, call) => {
    const { client, emulator, reports } = await setUp({ strategy: "keep-window" });
    emulator.inject(fault);
    expect(await calls[call](client)).toMatch(/./);
    expect([emulator.exchanges.length, reports[0].trigger]).toEqual([2, "overflow"]);
  });

  it("ends as the SDK's abort if the caller aborts during the retry", async () => {
    const { client, emulator } = await setUp({ summarizer: () => new Promise(() => stream.abort()) });
    emulator.inject("overflow-in-stream");
    const stream = client.responses.stream(responses(2000));
    await expect(stream.done()).rejects.toBeInstanceOf(OpenAI.APIUserAbortError);
  });

  it("stops the retry if the reader of its ReadableStream cancels", async () => {
    const started = Promise.withResolvers();
    const { client, emulator } = await setUp({
      summarizer: ({ signal }) => new Promise(() => started.resolve(signal)),
    });
    emulator.inject("overflow-in-stream");
    const stream = await client.chat.completions.create({ model, messages: history(2000), stream: true });
    const reader = stream.toReadableStream().getReader();
    reader.read().catch(() => {});
    const signal = await started.promise;
    await reader.cancel();
    expect([signal.aborted, emulator.exchanges.length]).toEqual([true, 1]);
  });

  it("comes back as the failed response that it is, the second time", async () => {
    const { client, emulator } = await setUp({ strategy: "keep-window" });
    emulator.inject("overflow-as-failed", { times: 5 });
    expect((await client.responses.stream(responses(2000)).finalResponse()).status).toBe("failed");
    expect(emulator.exchanges).toHaveLength(2);
  });
});

describe("a stream", () => {
  const event = (data) => new TextEncoder().encode(`data: ${JSON.stringify(data)}\n\n`);
  const created = { type: "response.created", response: { id: "resp_1", status: "in_progress" } };
  const overflow = { error: { code: "context_length_exceeded", message: "Too long." } };

  function serving(events, { ends }) {
    const fetch = vi.fn(async () => {
      const body = new ReadableStream({
        start(controller) {
          for (const data of events) controller.enqueue(event(data));
          if (ends) controller.close();
        },
      });
      return new Response(body, { headers: { "content-type": "text/event-stream" } });
    });
    const plain = new OpenAI({ apiKey: "key", baseURL: "http://127.0.0.1/v1", fetch });
    return { fetch, client: withCompaction(plain, { window: 4000, strategy: "keep-window" }) };
  }

  it("is not retried once the caller has seen some of it, but the next call is compacted", async () => {
    const { client, fetch } = serving(
      [created, { type: "response.output_text.delta", delta: "So" }, overflow],
      { ends: true },
    );
    const read = async () =>
      Array.fromAsync(await client.responses.create({ ...responses(2000), stream: true }));
    await expect(read()).rejects.toBeInstanceOf(OpenAI.APIError);
    expect(fetch).toHaveBeenCalledOnce();
    await read().catch(() => {});
    expect(JSON.parse(fetch.mock.calls[1][1].body).input.length).toBeLessThan(41);
  });

  it("is passed on as it comes when a server calls it JSON", async () => {
    const fetch = async () =>
      new Response(event(created), { headers: { "content-type": "application/json" } });
    const client = withCompaction(new OpenAI({ apiKey: "key", baseURL: "http://127.0.0.1/v1", fetch }), {
      window: 4000,
    });
    expect(
      await Array.fromAsync(await client.responses.create({ model, input: "Hi.", stream: true })),
    ).toEqual([created]);
  });

  it("gives up its opening events when the model is slow to start, and can then be left", async ({
    onTestFinished,
  }) => {
    const { client } = serving([created], { ends: false });
    const stream = await client.responses.create({ model, input: "Hello.", stream: true });
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    const events = stream[Symbol.asyncIterator]();
    const first = events.next();
    await vi.waitUntil(() => vi.getTimerCount() > 0);
    await vi.runAllTimersAsync();
    expect((await first).value).toEqual(created);
    await events.return();
    expect(stream.controller.signal.aborted).toBe(true);
  });
});
