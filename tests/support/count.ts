import { get_encoding, type Tiktoken } from "tiktoken";

// Loading it takes half a second, so it waits for the first count.
let o200k: Tiktoken | undefined;
const counts = new Map<string, number>();

const IMAGE_TOKENS = 1000;
const OPAQUE = new Set(["signature", "encrypted_content", "thoughtSignature", "type", "model"]);

export function countText(text: string): number {
  if (!counts.has(text)) {
    o200k ??= get_encoding("o200k_base");
    // In slices, because the tokenizer is quadratic on a long run.
    const slices = text.match(/.{1,2000}/gsu) ?? [];
    counts.set(
      text,
      slices.reduce((total, slice) => total + o200k.encode_ordinary(slice).length, 0),
    );
  }
  return counts.get(text);
}

/** A request's size by o200k, worked out without contextfold: every string, and a little for each object. */
export function count(value, key = ""): number {
  if (OPAQUE.has(key) || value === null || value === undefined) return 0;
  if (typeof value === "string")
    return key === "data" || value.startsWith("data:image") ? IMAGE_TOKENS : countText(value);
  if (typeof value !== "object") return 1;
  return Object.entries(value).reduce(
    (total, [name, member]) => total + count(member, name),
    Array.isArray(value) ? 0 : 3,
  );
}
