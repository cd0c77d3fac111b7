// One compactor, or one wrapped client, that serves many callers.
import { backgroundWork, createCompactor } from "@contextfold/core";
import { withCompaction } from "@contextfold/openai";
import { describe, expect, it, vi } from "vitest";
import { chatSteps, longChat, recorder, requestOf, setUp, TASK, toolLoop } from "../support/conversation.ts";
import { chat } from "../support/dialects/index.ts";
import { openaiClient } from "../support/dialects/openai-chat.ts";
import { json } from "../support/server.ts";

const tick = () => new Promise((resolve) => setTimeout(resolve, 1));
const conversation = (id) => requestOf(chat, [...chatSteps(40, 300, 100 * id), { user: TASK }]);

describe("a call's own options", () => {
  it("keep namespaces apart, in place of the compactor's", async () => {
    const { compactor } = setUp(chat, { namespace: "default" });
    const compacted = [];
    for (const namespace of ["a", "b", "a", undefined, "default"])
      compacted.push((await compactor.prepare(conversation(1), { namespace })).report.compacted);
    expect(compacted).toEqual([true, true, false, true, false]);
    await expect(compactor.prepare(conversation(1), { namespace: "" })).rejects.toMatchObject({
      code: "invalid-option",
    });
  });

  it("bring the context to every event, to the summarizer and to the look-ups", async () => {
    const seen = [];
    const provider = {
      ...chat.provider(),
      limits: (_model, _signal, context) => seen.push(context) && { window: 8000 },
    };
    const asked = [];
    const summarizer = async ({ context, prompt }) =>
      asked.push([context.id, prompt.match(/«answer (\d)/)?.[1]]) && "Notes.";
    const { compactor, events } = setUp(chat, { provider, window: undefined, summarizer });
    const contexts = [{ id: 1 }, { id: 2 }];
    await Promise.all(contexts.map((context) => compactor.prepare(conversation(context.id), { context })));
    expect(seen).toEqual([contexts[0]]);
    expect(new Set(asked.filter(([, about]) => about).map(String))).toEqual(new Set(["1,1", "2,2"]));
    const byContext = Map.groupBy(events, ({ context }) => context);
    expect([...byContext.keys()]).toEqual(contexts);
    for (const own of byContext.values()) expect(new Set(own.map(({ id }) => id)).size).toBe(1);
  });

  it("bring the context to the counter, a strategy and native compaction", async () => {
    const seen = {};
    const note = (name, context) => void Object.assign(seen, { [name]: context });
    const native = { origin: "here", compact: async (_head, { context }) => note("native", context) };
    const { compactor } = setUp(chat, {
      provider: { ...chat.provider(), native },
      counter: { countRequest: (_request, _signal, context) => note("counter", context) ?? 1000 },
      strategy: {
        name: "mine",
        compact: ({ context, compactNatively }) => note("strategy", context) ?? compactNatively(),
      },
    });
    await compactor.prepare(conversation(1), { context: "key" });
    expect(seen).toEqual({ counter: "key", strategy: "key", native: "key" });
  });
});

describe("across conversations", () => {
  it("event ids differ, also between compactors", async () => {
    const both = [setUp(chat), setUp(chat)];
    for (const { compactor } of both) await compactor.prepare(conversation(1));
    expect(both[0].events[0].id).not.toBe(both[1].events[0].id);
  });

  it("summarizer calls have a limit, and a caller who leaves the queue frees its place", async () => {
    let running = 0;
    let peak = 0;
    const summarizer = async () => {
      peak = Math.max(peak, ++running);
      await tick();
      running--;
      return "Notes.";
    };
    const { compactor } = setUp(chat, { summarizer, summary: { totalConcurrency: 3 } });
    const leaver = new AbortController();
    const pending = Array.from({ length: 10 }, (_, id) =>
      compactor.prepare(conversation(id), { signal: id % 2 ? leaver.signal : undefined }),
    );
    await tick();
    leaver.abort();
    const results = await Promise.allSettled(pending);
    expect(
      results.filter((_, id) => id % 2 === 0).map(({ value }) => value.report.compaction.strategy),
    ).toEqual(Array(5).fill("head-summarize"));
    expect(peak).toBe(3);
  });

  it("first calls share one look-up of the window, and one tenant's failure is not another's", async () => {
    const limits = vi.fn(async (_model, _signal, key) => {
      await tick();
      if (key === "revoked") throw new Error("401");
      return { window: 8000 };
    });
    const compactor = createCompactor({ provider: { ...chat.provider(), limits } });
    const windowFor = async (key) =>
      (await compactor.prepare(longChat(chat, 1), { namespace: key, context: key })).report.window;
    const windows = await Promise.all(["revoked", ...Array(20).fill("good")].map(windowFor));
    expect(windows).toEqual([undefined, ...Array(20).fill(8000)]);
    expect([await windowFor("third"), limits.mock.calls.length]).toEqual([8000, 2]);
  });
});

describe("a wrapped client", () => {
  function server() {
    const lookups = [];
    const client = openaiClient(async (url, { headers }) => {
      if (!String(url).endsWith("/models")) return json(chat.reply(undefined));
      lookups.push(new Headers(headers).get("authorization"));
      return json({ data: [{ id: "test-model", max_model_len: 8000 }] });
    });
    return { client, lookups };
  }

  it.each([
    [
      "a header",
      (client, key) => client.chat.completions.create(longChat(chat, 1), { headers: { authorization: key } }),
    ],
    [
      "a clone",
      (client, key) => client.withOptions({ apiKey: key }).chat.completions.create(longChat(chat, 1)),
    ],
  ])("looks the window up once for each key that comes in %s", async (_, ask) => {
    const { client, lookups } = server();
    const wrapped = withCompaction(client);
    for (let call = 0; call < 140; call++) await ask(wrapped, `key-${call % 70}`);
    expect([lookups.length, new Set(lookups).size]).toEqual([70, 70]);
  });

  it("starts background work after a call whose raw response was taken", async () => {
    const { summarizer, prompts } = recorder();
    const background = backgroundWork();
    const wrapped = withCompaction(server().client, { summarizer, background, prune: false });
    const pending = wrapped.chat.completions.create(toolLoop(chat, 16));
    expect((await pending.asResponse()).status).toBe(200);
    await vi.waitUntil(() => prompts.length > 0, 10_000);
    expect(await pending).toHaveProperty("choices");
    await background.stop();
  });
});
