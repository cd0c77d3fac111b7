import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { createCluster, RESP_TYPES } from "redis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { memoryStore } from "../../core/src/index.ts";
import { redisStore } from "../src/index.ts";
import {
  chat,
  chatOn,
  checkpointOf,
  connect,
  keyOf,
  ownServer,
  sharedServer,
  warnings,
  watched,
  withRedis,
  workerOn,
} from "./support.ts";

const [A, B, C] = ["a", "b", "c"].map(keyOf);
const nameOf = (kind, key) => `contextfold:{v1}:${kind}:${key}`;
const DAY = 86_400_000;

/** Uses each method once. */
async function expectWorking(store) {
  expect([await store.find([A, B]), await store.getSummary(A)]).toEqual([undefined, undefined]);
  const first = checkpointOf(A, 1, "é🚀");
  expect(await store.put(first)).toEqual(first);
  expect(await store.put(checkpointOf(A, 1))).toEqual(first);
  expect(await store.find([A, B, C])).toEqual(first);
  await store.setSummary(A, "é🚀");
  expect(await store.getSummary(A)).toBe("é🚀");
  expect([await store.lease(A, "one", 60_000), await store.lease(A, "two", 60_000)]).toEqual([true, false]);
}

withRedis("a Redis store", () => {
  const fresh = sharedServer();
  const typeMapping = { [RESP_TYPES.BLOB_STRING]: Buffer, [RESP_TYPES.NUMBER]: String };

  it.each([
    ["RESP2", { RESP: 2 }],
    ["RESP3", { RESP: 3 }],
    ["a type mapping", { commandOptions: { typeMapping } }],
    ["a client-side cache", { RESP: 3, clientSideCache: {} }],
  ])("works on a client with %s", async (_kind, options) => {
    await expectWorking(redisStore({ client: await fresh(options) }));
  });

  it("puts its prefix after the client's own, and keeps prefixes apart", async () => {
    const client = await fresh({ keyPrefix: "app:" });
    for (const prefix of ["eu:", "eu:*"]) await expectWorking(redisStore({ client, prefix }));
    const names = ["eu:", "eu:*"].flatMap((prefix) =>
      ["checkpoint", "lease", "summary"].map((kind) => `app:${prefix}{v1}:${kind}:${A}`),
    );
    expect((await client.sendCommand(["KEYS", "*"])).sort()).toEqual(names.sort());
  });

  it("works on a cluster", async () => {
    const node = await ownServer({ cluster: true });
    const admin = await connect(node);
    await admin.clusterAddSlotsRange({ start: 0, end: 16383 });
    await vi.waitFor(async () => expect(await admin.clusterInfo()).toContain("cluster_state:ok"), 20_000);
    await expect(admin.exists([A, B])).rejects.toThrow(/CROSSSLOT/);
    const client = await createCluster({ rootNodes: [{ url: node.url }] }).connect();
    onTestFinished(() => client.destroy());
    await expectWorking(redisStore({ client }));
  });

  it("does not mind a flushed script cache", async () => {
    const client = await fresh();
    const store = redisStore({ client });
    await expectWorking(store);
    await Promise.all([client.scriptFlush(), client.flushAll()]);
    await expectWorking(store);
  });

  it("answers as the memory store does, for any puts and any length of history", async () => {
    const client = await fresh();
    const keys = Array.from({ length: 9000 }, (_, index) => keyOf(index));
    // Around the ends of the batches.
    const back = fc.constantFrom(0, 1, 499, 500, 501, 4499, 4500, 4501, 8499, 8500, 8999);
    const puts = fc.array(fc.tuple(back, fc.integer({ min: 1, max: 12 }), fc.string({ unit: "binary" })), {
      maxLength: 3,
    });
    const property = fc.asyncProperty(puts, async (list) => {
      await client.flushAll();
      const [store, model] = [redisStore({ client }), memoryStore()];
      for (const [distance, revision, text] of list) {
        const checkpoint = checkpointOf(keys.at(-1 - distance), revision, text);
        expect(await store.put(checkpoint)).toEqual(await model.put(checkpoint));
        expect(await store.find(keys)).toEqual(await model.find(keys));
      }
    });
    await fc.assert(property, { seed: 6, numRuns: 30 });
  });

  describe("round trips", () => {
    it.each([
      [10, 3, { trips: 1, keys: 10 }],
      [1000, 3, { trips: 1, keys: 500 }],
      [100_000, 499, { trips: 1, keys: 500 }],
      [100_000, 500, { trips: 2, keys: 4500 }],
      [100_000, 99_999, { trips: 3, keys: 100_000 }],
    ])("among %i keys, with the checkpoint %i back: %o", async (length, back, expected) => {
      const real = await fresh();
      const keys = Array.from({ length }, (_, index) => index.toString(16).padStart(64, "0"));
      const checkpoint = await redisStore({ client: real }).put(checkpointOf(keys.at(-1 - back), 1));
      const { client, seen } = watched(real);
      expect(await redisStore({ client, timeoutMs: 30_000 }).find(keys)).toEqual(checkpoint);
      expect(seen).toMatchObject(expected);
    });

    it.each([10, 1000, 10_000])(
      "are one for a request of %i items that needs no compaction",
      async (length) => {
        const { client, seen } = watched(await fresh());
        const { prepare } = workerOn(redisStore({ client, whenDown: "memory" }));
        const items = Array.from({ length: length + 3 }, (_, index) => ({
          role: index % 2 ? "assistant" : "user",
          content: `Line ${index}.`,
        }));
        await prepare({ ...chat(0), messages: items.slice(0, -2) });
        const before = { ...seen };
        expect((await prepare({ ...chat(0), messages: items })).report.compacted).toBe(false);
        expect([seen.trips - before.trips, seen.commands - before.commands]).toEqual([1, 1]);
      },
    );
  });

  describe("expiry", () => {
    const lives = async (client, pattern) =>
      Promise.all(
        (await client.keys(pattern)).map(async (name) => Math.round((await client.pTTL(name)) / DAY)),
      );
    const age = async (client) =>
      Promise.all((await client.keys("*")).map((name) => client.pExpire(name, DAY)));

    it("starts anew on use, also for the copy that a regenerated turn needs", async () => {
      const client = await fresh();
      const { prepare } = workerOn(redisStore({ client }));
      await prepare(chat(21));
      expect(new Set(await lives(client, "*"))).toEqual(new Set([30]));
      await age(client);
      await prepare(chatOn(1));
      // The outline is renewed only by a history that has changed.
      expect((await lives(client, "*checkpoint*")).sort()).toEqual([1, 30, 30]);
      expect(new Set(await lives(client, "*summary*"))).toEqual(new Set([1]));
    });

    it("starts anew for a summary that is read and a checkpoint that wins, and not for one long replaced", async () => {
      const client = await fresh();
      const store = redisStore({ client, ttlMs: 5 * DAY });
      for (const key of [A, B, C]) await store.put(checkpointOf(key, 1));
      await store.setSummary(A, "A summary.");
      await age(client);
      await Promise.all([store.find([A, B, C]), store.getSummary(A)]);
      expect([await lives(client, nameOf("checkpoint", A)), await lives(client, "*summary*")]).toEqual([
        [1],
        [5],
      ]);
      await store.put(checkpointOf(A, 1));
      expect(await lives(client, nameOf("checkpoint", A))).toEqual([5]);
    });

    it("can be turned off, also for what is stored already", async () => {
      const client = await fresh();
      await redisStore({ client }).put(checkpointOf(A, 1));
      const store = redisStore({ client, ttlMs: false });
      await Promise.all([store.find([A]), store.put(checkpointOf(B, 1)), store.setSummary(A, "A summary.")]);
      expect(await Promise.all((await client.keys("*")).map((name) => client.pTTL(name)))).toEqual([
        -1, -1, -1,
      ]);
    });
  });

  describe.each([
    ["an empty value", (client, name) => client.set(name, "")],
    ["bytes that are no text", (client, name) => client.set(name, Buffer.from([0xff, 0, 0xfe]))],
    ["half a value", async (client, name) => client.set(name, (await client.get(name)).slice(0, -3))],
    ["a changed byte", (client, name, at) => client.setRange(name, at, "7")],
    ["another key's value", (client, name) => client.copy(nameOf("checkpoint", A), name, { REPLACE: true })],
    ["a list", (client, name) => client.multi().del(name).rPush(name, "item").exec()],
  ])("%s", (_damage, damage) => {
    it("in place of a checkpoint warns, gives way to the one before, and is overwritten", async () => {
      const client = await fresh();
      const store = redisStore({ client });
      for (const key of [A, B]) await store.put(checkpointOf(key, 5));
      await damage(client, nameOf("checkpoint", B), 41);
      const call = warnings();
      expect(await store.find([A, B, C], call)).toEqual(checkpointOf(A, 5));
      await store.put(checkpointOf(B, 1));
      expect(await store.find([A, B, C], call)).toEqual(checkpointOf(B, 1));
      expect(call.codes).toEqual(["checkpoint-ignored"]);
    });

    it("in place of a summary warns, and is overwritten", async () => {
      const client = await fresh();
      const store = redisStore({ client });
      await Promise.all([store.put(checkpointOf(A, 1)), store.setSummary(A, "A summary.")]);
      await damage(client, nameOf("summary", A), 0);
      const call = warnings();
      expect(await store.getSummary(A, call)).toBeUndefined();
      await store.setSummary(A, "Another.");
      expect([await store.getSummary(A, call), call.codes]).toEqual(["Another.", ["summary-ignored"]]);
    });
  });

  it("is not blocked by a lease of the wrong type, or one without an end", async () => {
    const client = await fresh();
    await client.multi().rPush(nameOf("lease", A), "item").expire(nameOf("lease", A), 600).exec();
    await client.set(nameOf("lease", B), "nobody");
    for (const key of [A, B]) expect(await redisStore({ client }).lease(key, "one", 1000)).toBe(true);
  });

  it("opens what format version 1 stored", async () => {
    const { request, stored, summaries, view } = JSON.parse(
      readFileSync(new URL("fixtures/format-1.json", import.meta.url), "utf8"),
    );
    const client = await fresh();
    await client.mSet(stored);
    const store = redisStore({ client });
    const { prepare, prompts } = workerOn(store);
    const prepared = await prepare(request);
    expect([prepared.request, prepared.report.warnings, prompts]).toEqual([view, [], []]);
    expect(view.messages.length).toBeLessThan(request.messages.length);
    expect(Object.keys(summaries)).not.toEqual([]);
    for (const [key, summary] of Object.entries(summaries)) expect(await store.getSummary(key)).toBe(summary);
  });
});
