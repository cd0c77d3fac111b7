import { storeConformance } from "@contextfold/harness/store";
import { redisStore } from "@contextfold/store-redis";
import { createClient } from "redis";
import { afterAll, beforeAll, describe, it } from "vitest";
import { missingRedis, type RedisServer, startRedis } from "../scripts/local-servers/index.ts";

describe("on a real server", () => {
  const missing = missingRedis();
  if (missing) return void it("redis", ({ skip }) => skip(missing));

  let server: RedisServer;
  let clients = [];
  beforeAll(async () => {
    server = await startRedis();
    clients = await Promise.all([2, 3].map((RESP) => createClient({ url: server.url, RESP }).connect()));
  });
  afterAll(async () => {
    for (const client of clients) client.destroy();
    await server?.close();
  });

  // The two handles of a test get a connection each.
  const open = (whenDown) => (prefix) =>
    redisStore({ client: clients.reverse()[0], prefix, whenDown, timeoutMs: 30_000 });
  storeConformance(it, { name: "redis", open: open("throw") });
  storeConformance(it, { name: "redis with memory", open: open("memory") });
});
