import { asString, parseStructure, valueAt } from "@contextfold/core/adapter";
import { excerpt } from "../display/text.ts";
import { reasonOf } from "../failure.ts";

const MAX_WIDTH = 400;
const MAX_CAUSES = 8;
/** A shorter key is only a placeholder, and hiding it would garble the message. */
const SHORTEST_SECRET = 4;

/** The status and the provider's own words, or the reason why it could not be reached. Servers may quote the key. */
export function describeCause(error: unknown, key: string | undefined): string {
  const status = valueAt(error, "status");
  const text =
    typeof status === "number" ? `HTTP ${status}: ${messageOf(error)}` : messageOf(innermost(error));
  const safe = key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, "[key]") : text;
  return excerpt(safe.replace(/\s+/g, " ").trim(), MAX_WIDTH);
}

function innermost(error: unknown): unknown {
  let inner = error;
  for (let depth = 0; depth < MAX_CAUSES; depth++) inner = valueAt(inner, "cause") ?? inner;
  return inner;
}

/** The SDKs put the status, and often the whole body, into their message. */
function messageOf(error: unknown): string {
  const own = asString(valueAt(error, "message")) || asString(valueAt(error, "code")) || reasonOf(error);
  const text = own.replace(/^\d{3} /, "");
  const body = parseStructure(text);
  return asString(valueAt(body, "error", "message") ?? valueAt(body, "message")) ?? text;
}
