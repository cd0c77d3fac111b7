import { storeItem } from "../log/items.ts";
import type { Marked } from "../log/marks.ts";
import type { Thread } from "../log/thread.ts";
import type { TurnItem } from "../log/turn.ts";

type Entry = Marked["entries"][number];

/** Members that tell how something is said, and that change when a note is added or a cache marker moves. */
const FRAMING = new Set(["type", "role", "cache_control", "prompt_cache_breakpoint"]);

/** Whether the folder's items after the first `shared` are the history's, plus a note that has since been dropped. */
export function hadPassingNote(thread: Thread, { entries, firstReply }: Marked, shared: number): boolean {
  const count = thread.keys.length - shared;
  if (count > thread.turn.items.length) return false;
  const dropped = thread.turn.items.slice(-count);
  const hashes = new Set(dropped.map(({ hash }) => hash));
  const changed = replacementOf(dropped, entries.slice(shared))?.filter(({ hash }) => !hashes.has(hash));
  if (!changed) return false;

  const said = new Set(dropped.flatMap(({ item }) => linesIn(item)));
  return changed.every(({ role, item }) =>
    role === "system" ? shared > firstReply : linesIn(storeItem(item).item).every((line) => said.has(line)),
  );
}

/** The entries that stand where the dropped items stood. They repeat the model's part, and show that it went on. */
function replacementOf(dropped: readonly TurnItem[], entries: readonly Entry[]): Entry[] | undefined {
  const replies = dropped.filter(({ role }) => role === "assistant");
  let repeated = 0;
  for (const [index, { role, hash }] of entries.entries()) {
    if (role === "assistant" && repeated === replies.length) return entries.slice(0, index);
    if (role === "assistant" && hash !== replies[repeated++]?.hash) return undefined;
    if (repeated > 0 && repeated === replies.length && hash === dropped.at(-1)?.hash)
      return entries.slice(0, index);
  }
  return undefined;
}

function linesIn(value: unknown): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value === "object")
    return Object.entries(value).flatMap(([name, member]) => (FRAMING.has(name) ? [] : linesIn(member)));
  return String(value)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
