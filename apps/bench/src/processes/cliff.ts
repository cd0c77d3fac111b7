// Replays the transcripts through CliffCompaction's proxy, and judges what it sends on. It must run in isolation.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { judge } from "../judge/judge.ts";
import { CLIFF, type CliffRun } from "../policies/cliff.ts";
import { type Policy, THRESHOLD } from "../policies/policy.ts";
import { cliffCompaction, withProxy } from "../proxies/contenders.ts";
import { retentionOf, seriesOf } from "../sections/retention.ts";
import type { Json } from "../support/json.ts";
import { chatFormat } from "../transcripts/formats/openai-chat.ts";
import { generatedTranscripts } from "../transcripts/generate.ts";
import { loadTranscripts } from "../transcripts/load.ts";
import { requestOf, toTranscript, writeItems } from "../transcripts/transcript.ts";

const PATHS: Record<string, string> = {
  anthropic: "/v1/messages",
  "openai-chat": "/v1/chat/completions",
  "openai-responses": "/v1/responses",
};

const { peers, folder, names, replay }: CliffRun = JSON.parse(process.argv[2] ?? "");
const all = folder === undefined ? generatedTranscripts() : loadTranscripts(folder, undefined, () => {});
const transcripts = all.filter(({ name }) => names.includes(name));

let sent: Json = {};
const server = createServer(async (incoming, outgoing) => {
  sent = (await json(incoming)) as Json;
  outgoing.setHeader("content-type", "application/json").end("{}");
}).listen(0, "127.0.0.1");
await once(server, "listening");

const upstream = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

function policyAt(url: string): Policy {
  const headers = { "content-type": "application/json", authorization: "Bearer dummy-key" };
  return {
    name: CLIFF,
    start: (transcript) => async (request) => {
      const path = PATHS[transcript.format.provider().format.name];
      // It does not speak Gemini's API, so it is given those conversations in Chat Completions' form.
      const body = path
        ? requestOf(transcript, request)
        : { messages: writeItems(chatFormat, transcript.messages.slice(0, request.messages)) };
      const response = await fetch(url + (path ?? PATHS["openai-chat"]), {
        method: "POST",
        headers,
        body: JSON.stringify(body),
      });
      await response.text();
      return response.ok
        ? toTranscript("view", path ? transcript.format : chatFormat, sent).messages
        : undefined;
    },
  };
}

function withCliff<Result>(threshold: number, use: (policy: Policy) => Promise<Result>): Promise<Result> {
  return withProxy(cliffCompaction(peers, "--threshold", String(threshold)), upstream, (url) =>
    use(policyAt(url)),
  );
}

const results: unknown[] = [];
if (replay)
  await withCliff(replay.threshold, async (policy) => {
    for (const transcript of transcripts)
      results.push(await judge(transcript, replay.window, policy.start(transcript, replay.window)));
  });
else
  for (const series of seriesOf({ folder, transcripts }))
    results.push(...(await withCliff(THRESHOLD * series.window, (policy) => retentionOf(policy, [series]))));
console.log(JSON.stringify(results));
server.close();
server.closeAllConnections();
