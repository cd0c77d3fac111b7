import { createCompactor, isCompactionError } from "@contextfold/core";
import { GoogleGenAI } from "@google/genai";
import { describe, expect, it } from "vitest";
import { compact, gemini, geminiInteractions, withCompaction } from "../src/index.ts";
import { clientAt, isSummary, prose, setUp, start, talk, WAYS, WINDOW } from "./support.ts";

describe.each(WAYS)("$name through a wrapped client", (way) => {
  const { ask, items } = way;
  const long = talk(way, 60);
  const providerOf = "contents" in way.request([]) ? gemini : geminiInteractions;

  it("sends a short conversation as the plain client does", async () => {
    const { client, plain, calls } = await setUp();
    expect(await ask(client, talk(way, 2))).toBe(await ask(plain, talk(way, 2)));
    expect(calls()[0].body).toEqual(calls()[1].body);
  });

  it("summarizes a long one within the window that the API states, and leaves the plain client alone", async () => {
    const { client, plain, calls, summaries, refusals } = await setUp();
    const history = structuredClone(long);
    expect(await ask(client, history)).toBe("Understood.");
    expect(history).toEqual(long);
    expect(summaries().length).toBeGreaterThan(0);
    expect(items(calls()[0].body).at(-1)).toEqual(long.at(-1));
    expect(refusals()).toEqual([]);

    const error = await ask(plain, long).catch((thrown) => thrown);
    expect(providerOf().classifyError(error)).toMatchObject({ kind: "overflow", limit: WINDOW });
  });

  it("sends the history as it was when the call was made", async () => {
    const { client, calls } = await setUp();
    const history = talk(way, 1);
    const reply = ask(client, history);
    await new Promise(setImmediate);
    history.push(way.message("user", "Too late."));
    await reply;
    expect(items(calls()[0].body)).toEqual(talk(way, 1));
  });

  // The SDK discards a JSON body that answers a streamed interaction.
  const inBody = way.name === "interactions.create, streamed" ? [] : ["overflow-in-200"];
  it.each(["overflow", "overflow-in-stream", "overflow-as-failed", ...inBody])(
    "compacts and retries after an %s",
    async (fault) => {
      const { client, emulator, calls } = await setUp();
      emulator.inject(fault);
      expect(await ask(client, talk(way, 20))).toBe("Understood.");
      const [first, second, ...others] = calls();
      expect(second.bytes).toBeLessThan(0.7 * first.bytes);
      expect(others).toEqual([]);
    },
  );

  it("gives up after a second overflow, with the SDK's error", async () => {
    const { client, emulator, calls } = await setUp();
    emulator.inject("overflow", {
      times: Infinity,
      when: (sent) => sent.method === "POST" && !isSummary(sent),
    });
    await expect(ask(client, talk(way, 20))).rejects.toMatchObject({ status: 400 });
    expect(calls()).toHaveLength(2);
  });

  it("passes a rate limit on, although it speaks of input tokens", async () => {
    const { client, emulator, calls } = await setUp();
    emulator.inject("rate-limit");
    const error = await ask(client, talk(way, 20)).catch((thrown) => thrown);
    expect(error.status).toBe(429);
    expect(providerOf().classifyError(error)).toEqual({ kind: "rate-limit" });
    expect(calls()).toHaveLength(1);
  });

  it("throws without sending when the request alone is too large", async () => {
    const { client, calls } = await setUp();
    const error = await ask(client, [way.message("user", prose(0, 2000))]).catch((thrown) => thrown);
    expect(isCompactionError(error, "cannot-fit")).toBe(true);
    expect(calls()).toEqual([]);
  });

  it.each([
    ["a summary", long],
    ["the call itself", talk(way, 1)],
  ])("can be aborted during %s", async (_when, history) => {
    const { client, emulator } = await setUp();
    const controller = new AbortController();
    const when = ({ method }) => {
      if (method === "POST") controller.abort();
      return method === "POST";
    };
    emulator.inject("stall", { when, times: Infinity });
    const error = await ask(client, history, { signal: controller.signal }).catch((thrown) => thrown);
    expect(error.name).toMatch(/Abort/);
  });

  it("compacts on demand, and later calls send that view", async () => {
    const { client, calls, summaries } = await setUp();
    const history = talk(way, 20);
    const { request } = await compact(client, way.request(history), { instructions: "Keep the depots." });
    expect(items(request).length).toBeLessThan(history.length);
    expect(JSON.stringify(summaries().at(-1).body)).toContain("Keep the depots.");
    await ask(client, history);
    expect(items(calls()[0].body)).toEqual(items(request));
  });

  it("says that native compaction fell back", async () => {
    const { client } = await setUp({ strategy: "provider-native" });
    const { report } = await compact(client, way.request(long));
    expect(report.compaction).toMatchObject({
      strategy: "head-summarize",
      fallbacks: [{ strategy: "provider-native", outcome: "declined" }],
    });
  });

  it("compacts once when wrapped twice, and gives a provider the plain client", async () => {
    const { client, compactions, summaries, calls } = await setUp({ window: 2000 });
    await ask(withCompaction(client), long);
    await createCompactor({ provider: providerOf(client) }).compact(way.request(long));
    expect(summaries().length).toBeGreaterThan(1);
    expect(calls()[0].inputTokens).toBeGreaterThan(2000);
    expect(compactions()).toEqual([]);
  });

  it("keeps its own calls with the endpoint and headers that the call names", async () => {
    const { client, emulator } = await setUp({ counter: "exact" });
    const other = await start();
    await ask(client, long, { baseUrl: other.url, headers: { "x-goog-user-project": "other" } });
    expect(emulator.exchanges).toEqual([]);
    expect(new Set(other.exchanges.map(({ endpoint }) => endpoint))).toEqual(
      new Set(["models", "count", "generate"]),
    );
    expect(other.exchanges.some(isSummary)).toBe(true);
    for (const { headers } of other.exchanges) expect(headers["x-goog-user-project"]).toBe("other");
  });
});

describe("withCompaction", () => {
  const plain = () => clientAt("http://127.0.0.1");

  it("returns a client of the same class, and changes nothing on the one it was given", () => {
    const client = plain();
    const before = Object.entries(client);
    const wrapped = withCompaction(client);
    expect(wrapped).toBeInstanceOf(GoogleGenAI);
    expect(wrapped.files).toBe(client.files);
    expect(Object.entries(client)).toEqual(before);
  });

  it("refuses wrong options at once", () => {
    expect(() => withCompaction(plain(), { window: -1 })).toThrow("window");
    expect(() => withCompaction(plain(), null)).toThrow("options");
  });

  it.each([
    ["models", "generateContentInternal"],
    ["models", "generateContentStreamInternal"],
    ["apiClient", "request"],
    ["chats", "create"],
    ["interactions", "create"],
  ])("fails at once if the SDK has no %s.%s", (module, method) => {
    const client = plain();
    client[module][method] = undefined;
    expect(() => withCompaction(client)).toThrow(`${module}.${method}()`);
  });

  it.each([undefined, {}, "key"])("refuses %j as a client", (client) => {
    expect(() => withCompaction(client)).toThrow('"@google/genai"');
  });

  it("is needed for compact()", async () => {
    await expect(compact(plain(), WAYS[0].request("Hi"))).rejects.toThrow("withCompaction()");
  });

  it("passes on calls that are not conversations", async () => {
    const { client, emulator } = await setUp();
    const { totalTokens } = await client.models.countTokens(WAYS[0].request(talk(WAYS[0], 60)));
    expect(totalTokens).toBeGreaterThan(WINDOW);
    await expect(client.interactions.get("unknown")).rejects.toMatchObject({ status: 404 });
    expect(emulator.exchanges).toHaveLength(2);
  });
});
