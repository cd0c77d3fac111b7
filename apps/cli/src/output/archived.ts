import type { LoadedConversation } from "@contextfold/store-file";
import { FORMAT_NAMES } from "../formats.ts";
import { detectFormat } from "../input/detect.ts";

/** JSON has no bytes, and the APIs take base64 in their place. */
export function withBase64(items: readonly unknown[]): unknown[] {
  const convert = (value: unknown): unknown => {
    if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
    if (Array.isArray(value)) return value.map(convert);
    // A `JSON.rawJSON` number has no prototype, so this check passes it on unchanged.
    if (!(value instanceof Object)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, convert(member)]));
  };
  return items.map(convert);
}

/** Warns if `compact` would not detect the items' format, and so would miss their checkpoint. */
export function formatAdvice({ format, items }: LoadedConversation): string[] {
  if (!FORMAT_NAMES.some((name) => name === format))
    return [`contextfold compact does not read the format ${format}.`];
  try {
    if (detectFormat({ kind: "array", items }, undefined) === format) return [];
  } catch {
    // Naming the format may settle it.
  }
  return [`These items do not show their format. Read them with --format ${format}.`];
}
