import type { Part } from "../types/index.ts";
import { isPlain, isRecord, parseStructure, valueAt } from "../util/values.ts";

export type Redact = (text: string) => string;

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** A part without its secrets. All that contextfold writes is made from parts. */
export function redactPart(part: Part, redact: Redact): Part {
  const inText = <Holder extends object>(holder: Holder): Holder =>
    "text" in holder && typeof holder.text === "string"
      ? { ...holder, text: redactText(holder.text, redact) }
      : holder;
  if (part.type === "call") return { ...part, input: redactText(part.input, redact) };
  return inText(part.type === "result" && part.media ? { ...part, media: part.media.map(inText) } : part);
}

/** A copy of a JSON value in which every string is redacted. */
export function redactValue(value: unknown, redact: Redact): unknown {
  if (typeof value === "string") return redactText(value, redact);
  if (Array.isArray(value)) return value.map((element) => redactValue(element, redact));
  if (!isRecord(value)) return value;
  if (typeof value.toJSON === "function") return redactValue(value.toJSON(), redact);
  if (!isPlain(value) || "rawJSON" in value) return value;
  const members = Object.entries(value).map(([name, member]) => [
    redact(name),
    typeof member === "string" ? redactMember(name, member, redact) : redactValue(member, redact),
  ]);
  return Object.fromEntries(members);
}

/** A secret may be known only by its name, as in `"password":"…"`, so the member is also shown as JSON. */
function redactMember(name: string, text: string, redact: Redact): unknown {
  const safe = redactText(text, redact);
  const json = JSON.stringify({ [name]: safe });
  const redacted = redact(json);
  return redacted === json ? safe : (valueAt(parseStructure(redacted), name) ?? redacted);
}

/** Escapes can hide a secret from a pattern, so each string within JSON is redacted by itself first. */
export function redactText(text: string, redact: Redact): string {
  if (!parseStructure(text)) return redact(text);
  const inStrings = text.replace(JSON_STRING, (literal) => {
    const value: string = JSON.parse(literal);
    const safe = redactText(value, redact);
    return safe === value ? literal : JSON.stringify(safe);
  });
  const safe = redact(inStrings);
  // A shortened call is sent with these arguments, so they must still be JSON.
  return safe === inStrings || parseStructure(safe) ? safe : JSON.stringify({ redacted: safe });
}
