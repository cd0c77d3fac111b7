import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { describe, expect, it } from "vitest";
import { CHAT, chat, completion, startBoth } from "./support.ts";

const EVENTS = { "content-type": "text/event-stream" };
const WORD = 'data: {"choices":[{"delta":{"content":"né"}}]}\r\n\r\n';
const OVERFLOW = JSON.stringify({
  error: { code: "context_length_exceeded", message: "This model's maximum context length is 4000 tokens." },
});

describe("a request", () => {
  it("goes out as it came if it is under the threshold", async () => {
    const { upstream, send } = await startBoth();
    const body = '{ "model":"m", "temperature": 1.0,\n"messages": [ {"role":"user","content":"h\\u00e9"} ] }';
    const headers = { authorization: "Bearer k", "x-unknown": "1", "accept-encoding": "zstd" };
    await send(`/gateway${CHAT}?api-version=1%202`, body, { ...headers, connection: "x-hop", "x-hop": "1" });
    const { host, connection, "content-length": length, ...passed } = upstream.last().headers;
    expect(passed).toEqual(headers);
    expect(upstream.last()).toMatchObject({
      url: `/gateway${CHAT}?api-version=1%202`,
      body: Buffer.from(body),
    });
  });

  it.each(["GET", "DELETE", "PUT", "HEAD"])("to an unknown path is passed on: %s", async (method) => {
    const { upstream, send } = await startBoth({ maxBodyBytes: 10 });
    const body = method === "PUT" ? Buffer.alloc(100_000, 255) : undefined;
    expect((await send("/v1/files/1?x=1", body, { method })).status).toBe(200);
    expect(upstream.last()).toMatchObject({ method, url: "/v1/files/1?x=1", body: body ?? Buffer.alloc(0) });
  });

  it("keeps its numbers and unknown fields in a view", async () => {
    const { upstream, send } = await startBoth({ summarizer: false });
    const body = JSON.stringify(chat(20, { seed: "BIG", temperature: "ONE", extra: [["a", "ONE"]] }));
    await send(CHAT, body.replace('"BIG"', "9007199254740993").replaceAll('"ONE"', "1.0"));
    const sent = String(upstream.last().body);
    expect(sent).toContain("<conversation-record");
    expect(sent).toContain('"seed":9007199254740993,"temperature":1.0,"extra":[["a",1.0]]');
  });

  it.each([
    ["gzip", zlib.gzipSync],
    ["deflate", zlib.deflateSync],
    ["br", zlib.brotliCompressSync],
    ["zstd", zlib.zstdCompressSync],
  ])("may be compressed with %s", async (encoding, compress) => {
    const { upstream, send } = await startBoth({ summarizer: false });
    const small = compress(JSON.stringify(chat(1)));
    await send(CHAT, small, { "content-encoding": encoding });
    expect(upstream.last()).toMatchObject({ body: small, headers: { "content-encoding": encoding } });
    await send(CHAT, compress(JSON.stringify(chat(20))), { "content-encoding": encoding });
    expect(upstream.last().headers["content-encoding"]).toBeUndefined();
    expect(JSON.parse(upstream.last().body).messages.length).toBeLessThan(20);
  });

  it.each([
    ["broken JSON", '{"messages":[{"secret"', {}],
    ["another format", { model: "m", messages: 3 }, {}],
    ["an unknown encoding", chat(20), { "content-encoding": "lzma" }],
    ["a corrupt encoding", chat(20), { "content-encoding": "gzip" }],
    ["no view that fits", { model: "m", messages: [{ role: "user", content: "secret ".repeat(9000) }] }, {}],
  ])("with %s is forwarded with a warning", async (_, body, headers) => {
    const { upstream, send, warnings } = await startBoth();
    const response = await send(CHAT, body, headers);
    expect(response).toMatchObject({ status: 200, headers: { "x-contextfold-warning": expect.any(String) } });
    expect(String(upstream.last().body)).toBe(typeof body === "string" ? body : JSON.stringify(body));
    expect(warnings.map(({ code }) => code)).toEqual(["not-compacted"]);
    expect(warnings[0].message).not.toContain("secret");
  });

  it("for a count gets the last view, and compacts nothing", async () => {
    const { upstream, send } = await startBoth({ summarizer: false });
    const count = async () => {
      await send("/v1/messages/count_tokens", chat(20));
      return JSON.parse(upstream.last().body).messages;
    };
    expect(await count()).toEqual(chat(20).messages);
    await send("/v1/messages", chat(20));
    const view = JSON.parse(upstream.last().body).messages;
    expect(view.length).toBeLessThan(20);
    expect(await count()).toEqual(view);
  });

  it("that asks for Codex's own compaction keeps its trigger last", async () => {
    const { upstream, send } = await startBoth({ summarizer: false });
    const input = [...chat(20).messages, { type: "compaction_trigger" }];
    const { headers } = await send("/v1/responses", { model: "m", input });
    const sent = JSON.parse(upstream.last().body).input;
    expect([sent.length < 20, sent.at(-1)]).toEqual([true, input.at(-1)]);
    expect(headers["x-reasoning-included"]).toBe("true");
  });

  it("for a WebSocket gets 426", async () => {
    const { upstream, send } = await startBoth();
    const upgrade = { connection: "Upgrade", upgrade: "websocket" };
    expect((await send("/v1/responses", undefined, upgrade)).status).toBe(426);
    expect(upstream.received).toEqual([]);
  });
});

describe("a reply", () => {
  it.each([200, 307, 429, 500])(
    "with status %i keeps its headers and its compressed bytes",
    async (status) => {
      const body = zlib.gzipSync(completion("Hello."));
      const headers = {
        "content-encoding": "gzip",
        location: "/x",
        "x-unknown": "1",
        "set-cookie": ["a=1", "b=2"],
      };
      const { upstream, send } = await startBoth({}, (outgoing) =>
        outgoing.writeHead(status, headers).end(body),
      );
      expect(await send(CHAT, chat(1))).toMatchObject({ status, headers, body });
      expect(upstream.received).toHaveLength(1);
    },
  );

  it("is relayed piece by piece, pings and halves of characters included", async () => {
    let upstreamEnd: ServerResponse;
    const { open } = await startBoth({}, (outgoing) => {
      upstreamEnd = outgoing.writeHead(200, EVENTS);
      outgoing.flushHeaders();
    });
    const pieces = (await open(CHAT, chat(1)))[Symbol.asyncIterator]();
    const word = Buffer.from(WORD);
    const middle = word.indexOf("é") + 1;
    for (const piece of [Buffer.from(": ping\n\n"), word.subarray(0, middle), word.subarray(middle)]) {
      upstreamEnd.write(piece);
      expect((await pieces.next()).value).toEqual(piece);
    }
    upstreamEnd.end();
    expect((await pieces.next()).done).toBe(true);
  });

  it("that breaks off does not look whole", async () => {
    let upstreamEnd: ServerResponse;
    const { open } = await startBoth({}, (outgoing) => {
      upstreamEnd = outgoing.writeHead(200, EVENTS);
      outgoing.write(WORD);
    });
    const response = await open(CHAT, chat(1));
    upstreamEnd.destroy();
    await expect(buffer(response)).rejects.toThrow();
  });

  it("is aborted upstream when the client leaves", async () => {
    const { open, upstream } = await startBoth({}, (outgoing) => outgoing.writeHead(200, EVENTS).write(WORD));
    for (const path of [CHAT, "/v1/audio/speech"]) {
      const response = await open(path, chat(1));
      await once(response, "data");
      response.destroy();
      await expect(upstream.last().closed).resolves.toEqual([]);
    }
  });

  it.each([
    ["plain", 400, {}, OVERFLOW],
    ["compressed", 400, { "content-encoding": "gzip" }, zlib.gzipSync(OVERFLOW)],
    ["sent with status 200", 200, {}, OVERFLOW],
    ["an event", 200, EVENTS, `: ping\n\ndata: ${OVERFLOW}\n\n`],
    [
      "a compressed event",
      200,
      { "content-encoding": "br" },
      zlib.brotliCompressSync(`data: ${OVERFLOW}\n\n`),
    ],
  ])("to an overflow is never seen if it is %s", async (_, status, headers, error) => {
    const { send, upstream } = await startBoth(
      { window: 100_000, summarizer: false },
      (outgoing, { body }) => body.length > 20_000 && outgoing.writeHead(status, headers).end(error),
    );
    expect(await send(CHAT, chat(20))).toMatchObject({ status: 200, body: Buffer.from(completion("Fine.")) });
    expect(upstream.turns()).toHaveLength(2);
  });

  it("to an overflow is passed on if nothing smaller can be sent", async () => {
    const { send } = await startBoth({ window: 100_000 }, (outgoing) =>
      outgoing.writeHead(400).end(OVERFLOW),
    );
    const request = { model: "m", messages: [{ role: "user", content: "word ".repeat(9000) }] };
    expect(await send(CHAT, request)).toMatchObject({ status: 400, body: Buffer.from(OVERFLOW) });
  });

  it("that never comes is a 502 in the provider's shape", async () => {
    const { send } = await startBoth({}, (outgoing) => outgoing.destroy());
    const { status, body } = await send("/v1/messages", chat(1));
    expect([status, JSON.parse(body)]).toMatchObject([502, { type: "error", error: { type: "api_error" } }]);
  });
});
