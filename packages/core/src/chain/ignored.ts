import { nonTextTokens } from "../measure/parts.ts";
import type { Entry } from "../read/entry.ts";
import type { Ready } from "../send/ready.ts";
import { sum } from "../support/values.ts";
import { readReply } from "./follow.ts";

/** A count within this factor of an estimate is taken to be a real one. */
const CREDIBLE = 2.5;
/** Below this many tokens, the markup that a server adds outweighs the text. */
const NOTICEABLE = 32;
/** How far off the estimate of new content may be. */
const ERROR = 0.6;

export function scaleOf<Request, Item>(
  { kernel, view }: Ready<Request, Item>,
  reply: unknown,
): number | undefined {
  const reported = kernel.provider.usage?.(reply)?.inputTokens ?? 0;
  return reported >= NOTICEABLE && isCredible(reported, view.live) ? reported / view.live : undefined;
}

/** Whether the server answered the new items alone, as if there were no id. Some repeat the id all the same. */
export function wasIgnored<Request, Item>(sent: Ready<Request, Item>, reply: unknown): boolean {
  const { kernel, history, view, position } = sent;
  if (!position?.link || !position.unseen) return false;
  const { link, unseen } = position;
  const { previous, items = [] } = kernel.provider.chain?.read(reply) ?? {};
  const reported = kernel.provider.usage?.(reply)?.inputTokens;
  const scale = link.scale ?? (previous === link.id ? undefined : 1);
  if (!reported || !scale) return previous === null;

  const added = scale * sum(unseen, (entry) => entry.tokens);
  const alone = scale * history.preambleTokens + added;
  const held = scale * sum(view.entries.slice(0, -unseen.length), textTokens);
  // After the provider's own compaction, its count no longer follows the view.
  const isCompacted = [...view.entries, ...(readReply(sent, items) ?? [])].some((entry) =>
    entry.has("native"),
  );
  const isTelling = !isCompacted && held > Math.max(NOTICEABLE, ERROR * added);
  if (!isTelling) return previous === null;
  return reported < alone + held / 2 && (previous === null || isCredible(reported, alone));
}

function isCredible(count: number, estimate: number): boolean {
  return Math.max(count / estimate, estimate / count) <= CREDIBLE;
}

/** What a server that holds the item is sure to count: it may drop reasoning, and prices media in its own way. */
function textTokens(entry: Entry): number {
  return entry.tokens - sum(entry.parts, nonTextTokens);
}
