// Replays the transcripts through CliffCompaction's proxy, and judges what it sends on. It must run in isolation.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { judge } from "../judge/judge.ts";
import type { Tally } from "../judge/tally.ts";
import { cliffCompaction, withProxy } from "../proxies/contenders.ts";
import type { Json } from "../support/json.ts";
import { chatFormat } from "../transcripts/formats/openai-chat.ts";
import { generatedTranscripts } from "../transcripts/generate.ts";
import { loadTranscripts } from "../transcripts/load.ts";
import { requestOf, type Transcript, toTranscript, writeItems } from "../transcripts/transcript.ts";

export interface CliffRun {
  peers: string;
  folder: string | undefined;
  names: string[];
  threshold: number;
  window: number;
}

const PATHS: Record<string, string> = {
  anthropic: "/v1/messages",
  "openai-chat": "/v1/chat/completions",
  "openai-responses": "/v1/responses",
};

const { peers, folder, names, threshold, window }: CliffRun = JSON.parse(process.argv[2] ?? "");
const all = folder === undefined ? generatedTranscripts() : loadTranscripts(folder, undefined, () => {});

let sent: Json = {};
const server = createServer(async (incoming, outgoing) => {
  sent = (await json(incoming)) as Json;
  outgoing.setHeader("content-type", "application/json").end("{}");
}).listen(0, "127.0.0.1");
await once(server, "listening");

/** It does not speak Gemini's API, so it is given those conversations in Chat Completions' form. */
function inKnownFormat(transcript: Transcript): Transcript {
  if (PATHS[transcript.format.provider().format.name]) return transcript;
  const converted = toTranscript(transcript.name, chatFormat, {
    messages: writeItems(chatFormat, transcript.messages),
  });
  return { ...converted, tools: transcript.tools };
}

async function replay(url: string): Promise<Tally[][]> {
  const tallies: Tally[][] = [];
  for (const transcript of all.filter(({ name }) => names.includes(name)).map(inKnownFormat)) {
    const { format } = transcript;
    const path = PATHS[format.provider().format.name];
    tallies.push(
      await judge(transcript, window, async (request) => {
        const headers = { "content-type": "application/json", authorization: "Bearer dummy-key" };
        const response = await fetch(url + path, {
          method: "POST",
          headers,
          body: JSON.stringify(requestOf(transcript, request)),
        });
        await response.text();
        return response.ok ? toTranscript("view", format, sent).messages : undefined;
      }),
    );
  }
  return tallies;
}

const upstream = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
console.log(
  JSON.stringify(await withProxy(cliffCompaction(peers, "--threshold", String(threshold)), upstream, replay)),
);
server.close();
server.closeAllConnections();
