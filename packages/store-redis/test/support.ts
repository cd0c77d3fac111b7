import { randomUUID } from "node:crypto";
import { createClient } from "redis";
import { afterAll, beforeAll, describe, it, onTestFinished } from "vitest";
import { missingRedis, type RedisServer, startRedis } from "../../../scripts/local-servers/index.ts";
import { chatSteps, recorder, requestOf, setUp, TASK } from "../../../tests/support/conversation.ts";
import { messages } from "../../../tests/support/dialects/index.ts";

export { checkpointOf, keyOf } from "../../../apps/harness/src/store/case.ts";

/** Tests that start their own servers. */
export function withRedis(name, define) {
  describe(name, () => {
    const missing = missingRedis();
    if (missing) it("runs", ({ skip }) => skip(missing));
    else define();
  });
}

/** One server for the tests of a group. Each call gives a new client, and empties the server. */
export function sharedServer() {
  let server: RedisServer;
  beforeAll(async () => {
    server = await startRedis();
  });
  afterAll(() => server?.close());
  return async (options = {}) => {
    const client = await connect(server, options);
    await client.flushAll();
    return client;
  };
}

export async function ownServer(options?) {
  const server = await startRedis(options);
  onTestFinished(server.close);
  return server;
}

export function connect({ url }, options = {}) {
  const client = createClient({ url, socket: { reconnectStrategy: 20 }, ...options }).on("error", () => {});
  onTestFinished(() => void (client.isOpen && client.destroy()));
  return client.connect();
}

/** A client that notes what the store sends. A trip starts with a command sent while no other is unanswered. */
export function watched(client) {
  const seen = { trips: 0, commands: 0, keys: 0, unanswered: 0 };
  function withCommandOptions(options) {
    const real = client.withCommandOptions(options);
    return {
      eval(script, values) {
        if (seen.unanswered++ === 0) seen.trips++;
        seen.commands++;
        seen.keys += values.keys.length;
        return real.eval(script, values).finally(() => seen.unanswered--);
      },
    };
  }
  const get = (_client, name) => (name === "withCommandOptions" ? withCommandOptions : client[name]);
  return { client: new Proxy(client, { get }), seen };
}

/** 21 turns need a compaction, and 42 another. */
export const chat = (turns) => requestOf(messages, [...chatSteps(turns), { user: TASK }]);

/** The same chat, gone on from `chat(21)`. */
export const chatOn = (turns) =>
  requestOf(messages, [
    ...chatSteps(21),
    { user: TASK },
    { say: "Done." },
    ...chatSteps(turns, 300, 21),
    { user: "And?" },
  ]);

/** A compactor whose summaries all differ. */
export function workerOn(store, beforeSummary = async () => {}) {
  const { summarizer, prompts } = recorder(async () => {
    await beforeSummary();
    return `Goal: move the billing jobs. Note ${randomUUID()}.`;
  });
  const { compactor } = setUp(messages, { store, summarizer, summary: { chunkTokens: 2000 } });
  return { prepare: (request) => compactor.prepare(request), prompts };
}

export function warnings() {
  const codes: string[] = [];
  return { codes, warn: (code) => codes.push(code) };
}
