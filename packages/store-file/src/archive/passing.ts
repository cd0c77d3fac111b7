import { storeItem } from "../log/items.ts";

/** Members that tell how something is said, and that change when a note is added or a cache marker moves. */
const FRAMING = new Set(["type", "role", "cache_control", "prompt_cache_breakpoint"]);
/** Bounds the searches, which would otherwise take time by the square. */
const MAX_EDITED_TEXTS = 64;

/** Whether the replacement says nothing that the dropped items did not: they were it, plus a passing note. */
export function saysNoMore(replacement: readonly unknown[], dropped: readonly unknown[]): boolean {
  const before = new Set(dropped.flatMap(textsIn));
  const edited = replacement
    .flatMap((item) => textsIn(storeItem(item).item))
    .filter((text) => !before.has(text));
  const whole = [...before].join("\n");
  return edited.length <= MAX_EDITED_TEXTS && edited.every((text) => whole.includes(text));
}

function textsIn(value: unknown): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== "object") return [String(value)];
  return Object.entries(value).flatMap(([name, member]) => (FRAMING.has(name) ? [] : textsIn(member)));
}
