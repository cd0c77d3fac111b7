// Times each proxy on a long conversation. Its argument, if any, is the peers' Python environment.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Command, cliffCompaction, headroom, ours, withProxy } from "../proxies/contenders.ts";
import type { Json } from "../support/json.ts";
import { median, time } from "../support/statistics.ts";
import { anthropicFormat as format } from "../transcripts/formats/anthropic.ts";
import { Agent } from "../transcripts/generate.ts";
import { writeItems } from "../transcripts/transcript.ts";

/** Times are medians, in milliseconds. */
export interface ProxyDelay {
  name: string;
  isOurs: boolean;
  bodyBytes: number;
  sentBytes: number;
  added: number;
  parsing: number;
}

const BODY_BYTES = 1_000_000;
const WARM_UP = 15;
const TURNS = 31;
const REPLY = {
  type: "message",
  role: "assistant",
  content: [{ type: "text", text: "Done." }],
  stop_reason: "end_turn",
};

let sentBytes = 0;
const server = createServer(async (incoming, outgoing) => {
  const { length } = await buffer(incoming);
  if (incoming.url?.endsWith("/messages")) sentBytes = length;
  outgoing.setHeader("content-type", "application/json").end(JSON.stringify(REPLY));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const upstream = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function post(url: string, body: Buffer): Promise<void> {
  const headers = {
    "content-type": "application/json",
    "x-api-key": "dummy-key",
    "anthropic-version": "2023-06-01",
  };
  const [response] = await once(
    request(`${url}/v1/messages`, { method: "POST", headers }).end(body),
    "response",
  );
  const text = await buffer(response);
  if (response.statusCode !== 200) throw new Error(`The proxy answered ${response.statusCode}: ${text}`);
}

async function measure(url: string): Promise<Omit<ProxyDelay, "name" | "isOurs">> {
  const agent = new Agent(0);
  const messages: Json[] = [];
  const grow = (): Buffer => {
    messages.push(...writeItems(format, agent.next(1)));
    return Buffer.from(JSON.stringify({ model: "claude-sonnet-5-5", max_tokens: 4096, messages }));
  };
  // The conversation reaches its size while it is being timed.
  while (grow().length < 0.95 * BODY_BYTES);
  const turns: Omit<ProxyDelay, "name" | "isOurs">[] = [];
  for (let turn = -WARM_UP; turn < TURNS; turn++) {
    const body = grow();
    const text = body.toString();
    const parsing = await time(async () => JSON.stringify(JSON.parse(text)));
    const direct = await time(() => post(upstream, body));
    const added = (await time(() => post(url, body))) - direct;
    if (turn >= 0) turns.push({ parsing, added, bodyBytes: body.length, sentBytes });
  }
  const names = ["parsing", "added", "bodyBytes", "sentBytes"] as const;
  return Object.fromEntries(
    names.map((name) => [name, median(turns.map((row) => row[name]))]),
  ) as (typeof turns)[0];
}

const stores = mkdtempSync(join(tmpdir(), "contextfold-bench-"));
const peers = process.argv[2];
const contenders: Record<string, Command> = {
  "contextfold, compacted": ours(join(stores, "compacted"), "--window", "200k", "--no-summarizer"),
  "contextfold, under the threshold": ours(join(stores, "untouched"), "--window", "1000k", "--no-summarizer"),
  ...(peers && { CliffCompaction: cliffCompaction(peers), Headroom: headroom(peers) }),
};
const delays: ProxyDelay[] = [];
for (const [name, command] of Object.entries(contenders))
  delays.push({
    name,
    isOurs: name.startsWith("contextfold"),
    ...(await withProxy(command, upstream, measure)),
  });
console.log(JSON.stringify(delays));
rmSync(stores, { recursive: true });
server.close();
server.closeAllConnections();
