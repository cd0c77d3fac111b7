import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Reply, StreamEvent } from "./contract.ts";
import { newId } from "./state.ts";

const serialize = (data: unknown): string => (typeof data === "string" ? data : (JSON.stringify(data) ?? ""));

function frame({ name, data }: StreamEvent): string {
  return `${name ? `event: ${name}\n` : ""}data: ${serialize(data)}\n\n`;
}

export async function send(response: ServerResponse, reply: Reply, delay: number): Promise<void> {
  const id = newId("req_");
  response.setHeader("request-id", id).setHeader("x-request-id", id);
  if ("body" in reply) {
    response.statusCode = reply.status ?? 200;
    response.setHeader("content-type", typeof reply.body === "string" ? "text/plain" : "application/json");
    for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, value);
    response.end(serialize(reply.body));
    return;
  }
  response.setHeader("content-type", "text/event-stream");
  const frames = reply.events.map(frame);
  while (delay && frames.length > 1) {
    response.write(frames.shift());
    await sleep(delay, undefined, { ref: false });
    if (response.destroyed) return;
  }
  response.end(frames.join(""));
}

/** Splits a text into stream deltas of a few words each. */
export function deltas(text: string): string[] {
  return text.match(/[\s\S]{1,32}/gu) ?? [];
}
