import { describe, expect, it, vi } from "vitest";
import { APIS, FACT, filler } from "./support.ts";

const OVERFLOW = /too long|maximum context length|exceeds the/;
const LONG = "Give me a long answer.";

describe.each(APIS)("$api", ({ api, start, ask, stream, stops }) => {
  it("answers, and logs the exchange without its key", async () => {
    const { client, emulator } = await start();
    const { text, input } = await ask(client, [FACT, "What is the vault code?"]);
    expect(text).toBe(FACT);
    expect(emulator.exchanges).toMatchObject([{ api, method: "POST", status: 200, inputTokens: input }]);
    expect(emulator.exchanges[0].bytes).toBe(JSON.stringify(emulator.exchanges[0].body).length);
    expect(JSON.stringify(emulator.exchanges)).not.toContain("secret");
  });

  it("streams the same answer in several deltas", async () => {
    const { client } = await start();
    const deltas = await Array.fromAsync(stream(client, [LONG]));
    expect(deltas.length).toBeGreaterThan(5);
    expect(deltas.join("")).toBe((await ask(client, [LONG])).text);
  });

  it("refuses a prompt one token above the window", async () => {
    let window = 10_000;
    const { client, emulator } = await start({ window: () => window });
    window = (await ask(client, [filler(50)])).input - 1;
    await expect(ask(client, [filler(50)])).rejects.toMatchObject({
      status: 400,
      message: expect.stringMatching(OVERFLOW),
    });
    expect(emulator.exchanges[1].refusal.kind).toBe("overflow");
  });

  it("cuts output at the cap and at the window", async () => {
    const { client, emulator } = await start({ window: 100 });
    expect((await ask(client, [LONG], { cap: 40 })).stop).toBe(stops.cap);
    const { stop, input, text } = await ask(client, [LONG]);
    expect(stop).toBe(stops.window);
    expect(text.length).toBeLessThan(400);
    expect(emulator.exchanges.map(({ outputTokens }) => outputTokens)).toEqual([40, 100 - input]);
  });

  it("caches a prefix until it is edited", async () => {
    const { client } = await start();
    const first = await ask(client, ["One.", filler(500)]);
    expect(first.cached).toBe(0);
    expect((await ask(client, ["One.", filler(500), "More."])).cached).toBe(first.input);
    expect((await ask(client, ["Two.", filler(500), "More."])).cached).toBe(0);
  });

  it("shows a scripted model the turn", async () => {
    const model = (turn) =>
      turn.messages.length > 1 ? { text: `${turn.api} ${turn.messages[1].text}` } : undefined;
    const { client } = await start({ model });
    expect((await ask(client, ["a", "b"])).text).toBe(`${api} b`);
    expect((await ask(client, ["a"])).text).toBe("Understood.");
  });

  it.each([
    ["rate-limit", /token/],
    ["overloaded", /overloaded/i],
    ["too-large", /size|large/i],
    ["overflow", OVERFLOW],
    ["drop", /connection|fetch failed/i],
    [{ status: 402, body: { error: { message: "Pay first" } } }, /Pay first/],
  ])("fails once with %j", async (fault, message) => {
    const { client, emulator } = await start();
    emulator.inject(fault);
    await expect(ask(client, ["Hi"])).rejects.toThrow(message);
    expect((await ask(client, ["Hi"])).text).toBe("Understood.");
    expect(emulator.exchanges.map((exchange) => [exchange.fault, exchange.refusal])).toEqual([
      [fault, undefined],
      [undefined, undefined],
    ]);
  });

  it.each([
    ["overflow-in-stream", OVERFLOW, 0],
    ["error-mid-stream", /Internal server error/, 1],
  ])("fails inside a stream with %s", async (fault, message, deltas) => {
    const { client, emulator } = await start();
    emulator.inject(fault);
    const seen = [];
    const read = async () => {
      for await (const delta of stream(client, [LONG])) seen.push(delta);
    };
    await expect(read()).rejects.toThrow(message);
    expect(seen).toHaveLength(deltas);
    expect(emulator.exchanges[0].status).toBe(200);
  });

  it("stalls until the client aborts", async () => {
    const { client, emulator } = await start();
    emulator.inject("stall");
    const controller = new AbortController();
    const reply = ask(client, ["Hi"], { signal: controller.signal });
    await vi.waitUntil(() => emulator.exchanges.length, { timeout: 30_000 });
    controller.abort();
    await expect(reply).rejects.toThrow(/abort/i);
    expect(emulator.exchanges[0].status).toBe(0);
  });
});
