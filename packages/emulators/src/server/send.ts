import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Reply, StreamEvent } from "./contract.ts";

/** A client recognises an unframed error only when it arrives in a read of its own. */
const PAUSE_BEFORE_BARE_EVENT = 50;

const serialize = (data: unknown): string => (typeof data === "string" ? data : (JSON.stringify(data) ?? ""));

function frame({ name, data, bare }: StreamEvent): string {
  if (bare) return serialize(data);
  return `${name ? `event: ${name}\n` : ""}data: ${serialize(data)}\n\n`;
}

export async function send(response: ServerResponse, reply: Reply, delay: number): Promise<void> {
  if ("body" in reply) {
    response.statusCode = reply.status ?? 200;
    response.setHeader("content-type", typeof reply.body === "string" ? "text/plain" : "application/json");
    for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, value);
    response.end(serialize(reply.body));
    return;
  }
  response.setHeader("content-type", "text/event-stream");
  let unsent = "";
  for (const event of reply.events) {
    const pause = event.bare ? Math.max(delay, PAUSE_BEFORE_BARE_EVENT) : delay;
    if (pause && unsent) {
      response.write(unsent);
      unsent = "";
      await sleep(pause, undefined, { ref: false });
      if (response.destroyed) return;
    }
    unsent += frame(event);
  }
  response.end(unsent);
}

/** Splits a text into stream deltas of a few words each. */
export function deltas(text: string): string[] {
  return text.match(/[\s\S]{1,32}/gu) ?? [];
}
