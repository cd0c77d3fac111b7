import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStore } from "@contextfold/core";
import { fileStore } from "@contextfold/store-file";
import { type RedisStoreOptions, redisStore } from "@contextfold/store-redis";
import { createClient } from "redis";
import { missingRedis, startRedis } from "../../../../scripts/local-servers/redis.ts";
import { figure, table } from "../report/markdown.ts";
import type { Finding } from "./section.ts";
import { type LookUp, SAMPLES, timeLookUps } from "./store-look-ups.ts";

type Client = RedisStoreOptions["client"];

const COUNTS = [100, 1000, 10_000];

const METHOD = `Short conversations with the same opening are compacted into one store. The figure is the time for which a new
compactor, on a newly opened store, waits for that store as it prepares one of them again: the median of ${SAMPLES}. Files are
in the system's cache, and Redis is a real server on loopback.`;

export async function measureStores(): Promise<Finding> {
  const missing = missingRedis();
  const figures = await (missing ? measure() : withRedis(measure));
  const head = ["Store", ...COUNTS.map((count) => `${figure(count)} stored`)];
  const rows = [...Map.groupBy(figures, ({ store }) => store)].map(([store, lookUps]) => [
    `\`${store}\``,
    ...lookUps.map(({ ms }) => figure(ms, 3, " ms")),
  ]);
  const skipped = missing ? [`Redis was skipped. ${missing}`] : [];
  return { title: "Store look-up", blocks: [METHOD, table(head, rows), ...skipped], figures };
}

async function measure(client?: Client): Promise<LookUp[]> {
  const memory = memoryStore();
  const dir = await mkdtemp(join(tmpdir(), "contextfold-bench-"));
  const stores = new Map([
    ["memoryStore()", () => memory],
    ["fileStore({ dir })", () => fileStore({ dir })],
    ["fileStore({ dir, archive: true })", () => fileStore({ dir, archive: true })],
  ]);
  if (client) stores.set("redisStore({ client })", () => redisStore({ client }));
  try {
    return await timeLookUps(stores, COUNTS);
  } finally {
    await rm(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function withRedis(work: (client: Client) => Promise<LookUp[]>): Promise<LookUp[]> {
  const server = await startRedis();
  const client = createClient({ url: server.url });
  try {
    return await work(await client.connect());
  } finally {
    if (client.isOpen) client.destroy();
    await server.close();
  }
}
