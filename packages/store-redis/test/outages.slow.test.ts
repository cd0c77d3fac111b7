import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { createClient } from "redis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { redisStore } from "../src/index.ts";
import {
  chat,
  chatOn,
  checkpointOf,
  connect,
  keyOf,
  ownServer,
  watched,
  withRedis,
  workerOn,
} from "./support.ts";

const timeoutMs = 400;
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
const failure = (message) => ({ code: "store-failed", message: expect.stringMatching(message) });

async function kill({ server, client }) {
  await server.close();
  await until(() => expect(client.isReady).toBe(false));
  return () => ownServer({ port: server.port });
}

/** Each starts an outage, and resolves to what ends it. */
const SILENCES = {
  killed: kill,
  frozen({ server }) {
    server.freeze();
    return server.thaw;
  },
};
const REFUSALS = {
  async "out of memory"({ client }) {
    await client.configSet("maxmemory", "1");
    return () => client.configSet("maxmemory", "0");
  },
  async "read-only"({ client }) {
    // A primary that never speaks, so that the replica keeps its data.
    const primary = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
    await once(primary, "listening");
    onTestFinished(() => void primary.close());
    await client.replicaOf("127.0.0.1", primary.address().port);
    return () => client.sendCommand(["REPLICAOF", "NO", "ONE"]);
  },
};
const closed = ({ client }) => {
  client.destroy();
  return () => client.connect();
};

async function setUp(options = {}, clientOptions = {}) {
  const server = await ownServer();
  const real = await connect(server, clientOptions);
  const { client, seen } = watched(real);
  return { server, client: real, seen, store: redisStore({ client, timeoutMs, ...options }) };
}

withRedis("when Redis is down", () => {
  it.each(Object.entries(SILENCES))(
    "%s, one request waits, the next fail at once, and nothing piles up",
    async (_how, start) => {
      const rig = await setUp();
      const { prepare, prompts } = workerOn(rig.store);
      const end = await start(rig);
      for (let count = 0; count < 20; count++)
        await expect(prepare(chat(21))).rejects.toMatchObject(failure(/did not answer within 400 ms/));
      expect([rig.seen.commands, prompts]).toEqual([1, []]);
      expect(rig.seen.unanswered).toBe(start === kill ? 0 : 1);

      await end();
      expect((await until(() => prepare(chat(21)))).report).toMatchObject({ compacted: true, warnings: [] });
    },
  );

  it.each(Object.entries(SILENCES))(
    "%s during a summary, the time limit is paid once",
    async (_how, start) => {
      const rig = await setUp({}, { commandOptions: { timeout: 50, rejectInFlight: true } });
      let outage: Promise<unknown> | undefined;
      const { prepare } = workerOn(rig.store, () => (outage ??= start(rig)));
      const failed = prepare(chat(42)).catch((error) => error);
      await until(() => expect(outage).toBeDefined());
      await expect(rig.store.find([keyOf(0)])).rejects.toMatchObject(failure(/Redis/));
      await expect(rig.store.find([keyOf(0)])).rejects.toMatchObject(failure(/did not answer/));
      const sent = rig.seen.commands;
      expect(await failed).toMatchObject(failure(/did not answer/));
      expect(rig.seen.commands).toBe(sent);
    },
  );

  it("operations under way end with the first that times out", async () => {
    const { server, store } = await setUp();
    server.freeze();
    const first = store.find([keyOf(0)]).catch(() => {});
    await sleep(timeoutMs / 2);
    const second = store.getSummary(keyOf(0)).catch((error) => error);
    await first;
    expect(await Promise.race([second, sleep(1, "still waiting")])).toMatchObject(failure(/did not answer/));
  });

  it("a write that was given up is not sent after the client reconnects", async () => {
    const rig = await setUp();
    const restart = await kill(rig);
    await expect(rig.store.put(checkpointOf(keyOf(0), 1))).rejects.toMatchObject(failure(/did not answer/));
    await restart();
    expect(await until(() => rig.client.dbSize())).toBe(0);
  });

  it.each(Object.entries(REFUSALS))(
    "%s, stored views are still sent, and no summary is paid for in vain",
    async (_how, start) => {
      const rig = await setUp({ timeoutMs: 10_000 });
      const { request } = await workerOn(rig.store).prepare(chat(21));
      const end = await start(rig);
      const { prepare, prompts } = workerOn(rig.store);
      await expect(prepare(chatOn(21))).rejects.toMatchObject(failure(/refused with (OOM|READONLY)/));
      expect([(await prepare(chat(21))).request, prompts]).toEqual([request, []]);
      await end();
      expect((await prepare(chatOn(21))).report).toMatchObject({ compacted: true, warnings: [] });
    },
  );

  it("a client that is closed, unconnected, refused or without a queue gives an error with no secret", async () => {
    const rig = await setUp({}, { disableOfflineQueue: true });
    const url = rig.server.url.replace("//", "//user:hunter2@");
    const [unconnected, refused] = [1, 2].map(() => createClient({ url }).on("error", () => {}));
    const destroyed = await connect(rig.server);
    destroyed.destroy();
    await kill(rig);
    refused.connect().catch(() => {});
    onTestFinished(() => refused.destroy());

    for (const [client, message] of [
      [destroyed, /closed/],
      [unconnected, /connect\(\) was never called/],
      [refused, /did not answer/],
      [rig.client, /connection to Redis failed/],
    ]) {
      const error = await workerOn(redisStore({ client, timeoutMs }))
        .prepare(chat(1))
        .catch((error) => error);
      expect(error).toMatchObject(failure(message));
      expect(inspect(error)).not.toMatch(/hunter2|127\.0\.0\.1/);
    }
  });

  it("a pause of this process is not taken for an outage", async () => {
    const { store } = await setUp();
    const found = store.find([keyOf(0)]);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1.5 * timeoutMs);
    expect(await found).toBeUndefined();
  });

  describe("a store that goes on from memory", () => {
    const fromMemory = failure(/goes on from its own memory/);
    const direct = async (rig) => workerOn(redisStore({ client: await connect(rig.server) }));

    it.each(Object.entries({ ...SILENCES, closed }))(
      "%s, sends the view that it had only read, and warns each time",
      async (_how, start) => {
        const rig = await setUp({ whenDown: "memory" });
        const { request } = await (await direct(rig)).prepare(chat(21));
        const { prepare, prompts } = workerOn(rig.store);
        await prepare(chat(21));
        const end = await start(rig);
        for (let count = 0; count < 3; count++)
          expect(await prepare(chat(21))).toMatchObject({ request, report: { warnings: [fromMemory] } });

        // A killed server comes back empty, and is given the checkpoint again.
        await end();
        await until(async () =>
          expect(await prepare(chat(21))).toMatchObject({ request, report: { warnings: [] } }),
        );
        const other = await direct(rig);
        expect([(await other.prepare(chat(21))).request, other.prompts, prompts]).toEqual([request, [], []]);
      },
    );

    it.each(Object.entries({ ...SILENCES, ...REFUSALS }))(
      "%s, compacts, and later hands Redis all that it missed",
      async (_how, start) => {
        const rig = await setUp({ whenDown: "memory" });
        const { prepare } = workerOn(rig.store);
        const end = await start(rig);
        const { request, report } = await prepare(chat(21));
        expect(report).toMatchObject({ compaction: { strategy: "head-summarize" }, warnings: [fromMemory] });
        expect(await prepare(chat(21))).toMatchObject({ request, report: { warnings: [fromMemory] } });

        // The next request may well be of another conversation.
        await end();
        await until(async () => {
          await prepare(chat(1));
          expect(await rig.client.keys("*checkpoint*")).toHaveLength(3);
        });
        const other = await direct(rig);
        expect([(await other.prepare(chat(21))).request, other.prompts]).toEqual([request, []]);
        expect((await other.prepare(chatOn(21))).report.compacted).toBe(true);
        expect(other.prompts.join()).not.toContain("«answer 0»");
      },
    );

    it("gives way to what Redis holds, and remembers that for the next outage", async () => {
      const rig = await setUp({ whenDown: "memory" });
      const { prepare, prompts } = workerOn(rig.store);
      const reconnect = closed(rig);
      const ours = await prepare(chat(21));
      const { request } = await (await direct(rig)).prepare(chat(21));
      expect(ours.request).not.toEqual(request);
      const paid = prompts.length;

      await reconnect();
      expect(await prepare(chat(21))).toMatchObject({ request, report: { warnings: [] } });
      closed(rig);
      expect([(await prepare(chat(21))).request, prompts.length]).toEqual([request, paid]);
    });

    it("gives racing puts one winner", async () => {
      const rig = await setUp({ whenDown: "memory" });
      closed(rig);
      const rivals = ["One.", "Two."].map((text) => checkpointOf(keyOf(0), 1, text));
      expect(await Promise.all(rivals.map((rival) => rig.store.put(rival)))).toEqual([rivals[0], rivals[0]]);
    });
  });
});
