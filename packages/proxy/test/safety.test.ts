import type { ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { memoryStore } from "@contextfold/core";
import { describe, expect, it, vi } from "vitest";
import { compactingFetch, createHandler, startProxy } from "../src/index.ts";
import { CHAT, chat, completion, isSummaryCall, SUMMARY, startBoth } from "./support.ts";

describe("the server", () => {
  it.each([
    [{ host: "example.test" }, 403],
    [{ host: "127.0.0.1.example.test" }, 403],
    [{ origin: "https://example.test" }, 403],
    [{ origin: "null" }, 403],
    [{ host: "localhost:1", origin: "http://localhost:5173" }, 200],
  ])("answers %o with %i", async (headers, status) => {
    const { send, upstream } = await startBoth();
    for (const path of ["/v1/models", "/_contextfold/health"])
      expect((await send(path, undefined, headers)).status).toBe(status);
    expect(upstream.received).toHaveLength(status === 200 ? 1 : 0);
  });

  it.each([
    ["/v1/messages", { type: "error", error: { type: "request_too_large" } }],
    [CHAT, { error: { code: "request_too_large" } }],
    ["/v1beta/models/m:generateContent", { error: { code: 413, status: "INVALID_ARGUMENT" } }],
  ])("refuses a large body for %s, however it is sent", async (path, error) => {
    const { send, upstream } = await startBoth({ maxBodyBytes: 10_000 });
    const large = Buffer.alloc(20_000, " ");
    for (const [body, headers] of [
      [large, {}],
      [large, { "transfer-encoding": "chunked" }],
      [gzipSync(large), { "content-encoding": "gzip" }],
    ]) {
      const response = await send(path, body, headers);
      expect([response.status, JSON.parse(response.body)]).toMatchObject([413, error]);
    }
    expect(upstream.received).toEqual([]);
  });

  it("finishes the replies under way when it is closed", async () => {
    let upstreamEnd: ServerResponse;
    const { open, proxy } = await startBoth({}, (outgoing) => {
      upstreamEnd = outgoing;
      outgoing.write("data: 1\n\n");
    });
    const response = await open(CHAT, chat(1));
    const closed = proxy.close();
    await expect(open(CHAT, chat(1))).rejects.toThrow("ECONNREFUSED");
    upstreamEnd.end("data: 2\n\n");
    expect(String(await buffer(response))).toBe("data: 1\n\ndata: 2\n\n");
    await closed;
  });

  it.each([
    [{ window: -1 }, /"window"/],
    [{ summary: 3 }, /"summary"/],
    [{ maxBodyBytes: 0 }, /"maxBodyBytes"/],
    [{ upstream: "http://user:secret@127.0.0.1" }, /^The upstream must be(?!.*secret)/],
  ])("does not start with %o", async (options, message) => {
    await expect(startProxy({ port: 0, ...options })).rejects.toThrow(message);
  });
});

describe("the upstream", () => {
  const targetOf = async (upstream, path, init?) => {
    const fetch = vi.fn(async () => new Response("{}"));
    const response = await createHandler({ upstream, fetch, window: 4000 })(
      new Request(`http://proxy${path}`, init),
    );
    return fetch.mock.lastCall?.[0] ?? response.status;
  };
  const post = { method: "POST", body: "{}" };

  it.each([
    ["/v1/messages?beta=true", post, "https://api.anthropic.com"],
    ["/v1/responses", post, "https://api.openai.com"],
    ["/backend-api/codex/responses", post, "https://chatgpt.com"],
    ["/v1beta/openai/chat/completions", post, "https://generativelanguage.googleapis.com"],
    ["/v1/models", { headers: { "x-api-key": "k" } }, "https://api.anthropic.com"],
    ["/v1/models", { headers: { authorization: "Bearer k" } }, "https://api.openai.com"],
    ["/v1/models?key=k", {}, "https://generativelanguage.googleapis.com"],
  ])("of %s is its own provider by default", async (path, init, origin) => {
    expect(await targetOf(undefined, path, init)).toBe(origin + path);
  });

  it("of a ChatGPT login is ChatGPT", async () => {
    const init = { ...post, headers: { "chatgpt-account-id": "1" } };
    expect(await targetOf(undefined, "/v1/responses", init)).toBe(
      "https://chatgpt.com/backend-api/codex/responses",
    );
  });

  it("is not guessed, and cannot be chosen by a request", async () => {
    expect(await targetOf(undefined, "/anything")).toBe(404);
    const init = { headers: { "x-forwarded-host": "other.test" } };
    expect(await targetOf("http://up.test/v1", "//other.test/x", init)).toBe("http://up.test//other.test/x");
    expect(await targetOf({ a: "http://up.test" }, "/a/@other.test")).toBe("http://up.test/@other.test");
    expect(await targetOf({ a: "http://up.test" }, "/constructor/x")).toBe(404);
  });
});

describe("summaries", () => {
  it("use the request's own key, which is never stored, and are not shared with another key", async () => {
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-owner: secret");
    const files = memoryStore();
    const store = {
      ...files,
      find: vi.fn(files.find),
      put: vi.fn(files.put),
      setSummary: vi.fn(files.setSummary),
    };
    const { send, upstream } = await startBoth({ store });
    const keysUsed = async (key) => {
      const before = upstream.received.length;
      await send(`${CHAT}?api-version=1`, chat(20), { "api-key": key });
      const calls = upstream.received.slice(before).filter(isSummaryCall);
      for (const { url, headers } of calls)
        expect([url, headers.authorization, headers["x-owner"]]).toEqual([
          `${CHAT}?api-version=1`,
          undefined,
          undefined,
        ]);
      return [...new Set(calls.map(({ headers }) => headers["api-key"]))];
    };
    expect([await keysUsed("key-a"), await keysUsed("key-b"), await keysUsed("key-a")]).toEqual([
      ["key-a"],
      ["key-b"],
      [],
    ]);
    expect(String(upstream.last().body)).toContain(SUMMARY);
    expect(
      JSON.stringify([store.put, store.find, store.setSummary].map(({ mock }) => mock.calls)),
    ).not.toContain("key-");
    vi.unstubAllEnvs();
  });

  it.each([
    ["/v1/messages", { authorization: "Bearer sk-ant-oat01-x" }],
    ["/v1/messages", { authorization: "Bearer x", "anthropic-beta": "a,oauth-2025-04-20" }],
    [CHAT, { authorization: "Bearer x", "chatgpt-account-id": "1" }],
  ])("and look-ups are never made on a subscription: %s %o", async (path, headers) => {
    const options = { window: undefined, threshold: { tokens: 3000 }, summarizer: { model: "small" } };
    const { send, upstream } = await startBoth({ ...options, strategy: "provider-native", counter: "exact" });
    await send(path, chat(20), headers);
    expect(upstream.received).toHaveLength(1);
    expect(String(upstream.last().body)).toContain("<conversation-record");
  });

  it("on a subscription may come from a summarizer with its own key", async () => {
    const { send, upstream } = await startBoth({ summarizer: async () => SUMMARY });
    await send(CHAT, chat(20), { "chatgpt-account-id": "1" });
    expect(String(upstream.last().body)).toContain(SUMMARY);
  });
});

describe("compactingFetch", () => {
  it("gives any other call to the fetch beneath it, as it is", async () => {
    const [response, init] = [new Response(), { method: "POST", body: new FormData() }];
    const fetch = vi.fn(async () => response);
    expect(await compactingFetch({ fetch })("http://up.test/v1/files", init)).toBe(response);
    expect(fetch.mock.lastCall[1]).toBe(init);
  });

  it("gives the caller's dispatcher to summary calls too", async () => {
    const fetch = vi.fn(
      async () => new Response(completion(SUMMARY), { headers: { "content-type": "application/json" } }),
    );
    const init = { method: "POST", body: JSON.stringify(chat(20)), dispatcher: {} };
    await compactingFetch({ fetch, window: 4000 })(`http://up.test${CHAT}`, init);
    expect(fetch.mock.calls.length).toBeGreaterThan(1);
    for (const [, { dispatcher }] of fetch.mock.calls) expect(dispatcher).toBe(init.dispatcher);
  });

  it("decodes a reply once, and rejects as fetch does on an abort", async () => {
    const { upstream } = await startBoth({}, (outgoing, { body }) => {
      if (!body.includes("hang"))
        outgoing.writeHead(400, { "content-encoding": "gzip" }).end(gzipSync("No."));
      else controller.abort();
    });
    const controller = new AbortController();
    const send = (request, signal?) =>
      compactingFetch({ window: 4000 })(
        new Request(upstream.url + CHAT, { method: "POST", body: JSON.stringify(request) }),
        { signal },
      );
    const response = await send({ model: "m", messages: [{ role: "user", content: "Hi" }] });
    expect([response.headers.get("content-encoding"), await response.text()]).toEqual([null, "No."]);
    await expect(send(chat(1, { user: "hang" }), controller.signal)).rejects.toMatchObject({
      name: "AbortError",
    });
    await upstream.last().closed;
  });
});
