import { type Json, objectsIn } from "../support/json.ts";
import type { Format } from "./formats/format.ts";
import { type Message, partsOf, textParts, toMessages } from "./message.ts";

export interface Transcript {
  name: string;
  format: Format;
  body: Json;
  /** The tool definitions as JSON. */
  tools: string;
  messages: Message[];
  /** One for each recorded model turn. */
  requests: Request[];
}

/** How much of the conversation had happened when the model was called. */
export interface Request {
  items: number;
  messages: number;
}

export function toTranscript(name: string, format: Format, body: Json): Transcript {
  const { system, tools } = format.preamble(body);
  const messages = toMessages("system", textParts(system));
  const requests: Request[] = [];
  for (const [index, item] of itemsOf(format, body).entries()) {
    for (const message of format.read(item)) {
      const last = messages.at(-1);
      // One model turn may span several items.
      if (message.role === "assistant" && last?.role === "assistant") {
        last.parts.push(...message.parts);
        continue;
      }
      if (message.role === "assistant" && last && last.role !== "system")
        requests.push({ items: index, messages: messages.length });
      messages.push(message);
    }
  }
  return { name, format, body, tools: JSON.stringify(tools) ?? "", messages, requests };
}

export function itemsOf(format: Format, body: Json): Json[] {
  return objectsIn(body[format.list]);
}

/** The recorded body, cut back to one of its requests. */
export function requestOf({ format, body }: Transcript, { items }: Request): Json {
  return { ...body, [format.list]: itemsOf(format, body).slice(0, items) };
}

export function writeItems(format: Format, messages: readonly Message[]): Json[] {
  const toolName = toolNames(messages);
  return messages.flatMap((message) => format.write(message, toolName));
}

/** Looks up the tool behind a call's id. */
export function toolNames(messages: readonly Message[]): (id: string) => string {
  const calls = messages.flatMap((message) => partsOf(message, "call"));
  const names = new Map(calls.map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? "unknown";
}
