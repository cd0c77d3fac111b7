// Keeps many streams open through the proxy, and compares what was sent with what arrived.

import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { startProxy } from "@contextfold/proxy";
import { liveBytes } from "../support/process.ts";

export interface StreamLoad {
  streams: number;
  bytes: number;
  damaged: number;
  /** At the end of each quarter of the run. */
  heap: number[];
}

const [concurrency = 0, seconds = 0] = process.argv.slice(2).map(Number);
const EVENTS = 100;
const EVENT_MS = 50;

const digests = new Map<string, string>();
const server = createServer(async (incoming, outgoing) => {
  await buffer(incoming);
  const [id, hash] = [randomUUID(), createHash("sha256")];
  outgoing.writeHead(200, { "content-type": "text/event-stream", "x-stream": id });
  for (let index = 0; index < EVENTS; index++) {
    const chunk = { choices: [{ delta: { content: `${id} ${index} ${"né 字 ".repeat(20)}` } }] };
    const event = Buffer.from(`data: ${JSON.stringify(chunk)}\n\n`);
    hash.update(event);
    // Each event is split at another place, which may be inside a character.
    outgoing.write(event.subarray(0, 100 + index));
    await setTimeout(EVENT_MS);
    outgoing.write(event.subarray(100 + index));
  }
  digests.set(id, hash.digest("hex"));
  outgoing.end();
}).listen(0, "127.0.0.1");
await once(server, "listening");
const upstream = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const proxy = await startProxy({ upstream, port: 0, window: 32_000 });

const load: StreamLoad = { streams: 0, bytes: 0, damaged: 0, heap: [] };
let isRunning = true;

async function converse(): Promise<void> {
  const messages = [{ role: "user", content: `Tell me about ${randomUUID()}.` }];
  while (isRunning) {
    const outgoing = request(`${proxy.url}/v1/chat/completions`, { method: "POST" });
    const [response] = await once(
      outgoing.end(JSON.stringify({ model: "m", stream: true, messages })),
      "response",
    );
    const hash = createHash("sha256");
    for await (const chunk of response) {
      hash.update(chunk);
      load.bytes += chunk.length;
    }
    const id = response.headers["x-stream"];
    load.streams++;
    if (hash.digest("hex") !== digests.get(id)) load.damaged++;
    digests.delete(id);
    messages.push({ role: "assistant", content: "Done." }, { role: "user", content: "Go on." });
  }
}

const conversations = Promise.all(Array.from({ length: concurrency }, converse));
for (let quarter = 0; quarter < 4; quarter++) {
  await setTimeout(250 * seconds);
  load.heap.push(await liveBytes());
}
isRunning = false;
await conversations;
await proxy.close();
server.close();
console.log(JSON.stringify(load));
