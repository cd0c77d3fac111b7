import type { Media, Part } from "../contracts/parts.ts";
import { estimateTokens, LONG_TOKEN } from "../measure/estimate.ts";
import { contentOf, frameTokens, ITEM_TOKENS, isSealed, mediaOf } from "../measure/parts.ts";
import { type Edit, type Layout, sentItems } from "../project/layout.ts";
import { STUB_ADVICE } from "../project/stubs.ts";
import { grouped, startOf } from "../support/text.ts";
import { at } from "../support/values.ts";
import type { Budget } from "./budget.ts";
import type { Outline } from "./outline.ts";
import { partSize } from "./sizes.ts";

const STUB_START = 160;
const SHORT_RESULT = 256;
const STUB = /^.{0,161}\n\[contextfold pruned [^\]]*\]$/s;
const NAMES_SHARE = 0.2;

export interface Pruning {
  edits: Edit[];
  /** What the stubs may spend on listing the names that they hide. */
  names: number;
}

/** Turns old results and media into stubs, all at once or not at all, since each prune costs the prompt cache. */
export function planPrune(
  outline: Outline,
  layout: Layout,
  budget: Pick<Budget, "protectedOutput" | "minimumPrune" | "digest">,
  protectedTools: readonly string[],
): Pruning | undefined {
  const edits: Edit[] = [];
  let total = 0;
  let newerOutput = 0;
  for (const { item, index, part } of outputNewestFirst(outline, layout)) {
    const size = partSize(outline, layout, item, index);
    const isRecent =
      item >= outline.unreadFrom || item === outline.attachment || newerOutput < budget.protectedOutput;
    newerOutput += size;
    if (isRecent || item < outline.visibleFrom || !isEditable(outline, item, part)) continue;
    if (
      part.type === "result" &&
      (part.failed || protectedTools.includes(outline.callOf.get(part)?.name ?? ""))
    )
      continue;

    const shown = layout.edits[item]?.[index] ?? contentOf(part);
    if (shown.endsWith("]") && STUB.test(shown)) continue;

    const text = stubFor(part, item, at(at(outline.entries, item).partTokens, index));
    const freed = text === undefined ? 0 : size - frameTokens(part) - estimateTokens(text);
    if (text === undefined || freed <= 0) continue;
    edits.push({ item, index, text });
    total += freed;
  }
  const names = Math.min(NAMES_SHARE * total, budget.digest);
  return edits.length > 0 && total >= budget.minimumPrune ? { edits, names } : undefined;
}

/** Whether the view would be above `goal` with every result a stub. It spares a long history the plan. */
export function isBeyondPruning({ entries, visibleFrom }: Outline, layout: Layout, goal: number): boolean {
  let least = 0;
  for (let item = Math.max(layout.cut, visibleFrom); item < entries.length && least <= goal; item++) {
    const entry = at(entries, item);
    const characters = entry.has("result") ? Math.min(entry.characters, STUB_START) : entry.characters;
    if (!layout.edits[item]) least += ITEM_TOKENS + characters / LONG_TOKEN;
  }
  return least > goal;
}

/** The results and media in a view. */
export function* outputNewestFirst(
  { entries }: Outline,
  layout: Layout,
): Generator<{ item: number; index: number; part: Part }> {
  for (const item of sentItems(layout, entries.length).reverse()) {
    const { parts } = at(entries, item);
    for (let index = parts.length - 1; index >= 0; index--) {
      const part = at(parts, index);
      const isOutput = part.type === "result" || part.type === "media";
      if (isOutput && layout.edits[item]?.[index] !== null) yield { item, index, part };
    }
  }
}

/** Instructions, pins and the current request are never changed. Results beside that request are not part of it. */
export function isEditable({ entries, pins, current }: Outline, item: number, part: Part): boolean {
  if (pins.has(item) || at(entries, item).role === "system") return false;
  if (part.type === "result") return !isSealed(part);
  if (part.type === "call") return part.answer !== "hosted";
  return item !== current && (part.type === "text" || part.type === "media");
}

function stubFor(part: Part, item: number, tokens: number): string | undefined {
  const text = contentOf(part);
  const media = mediaOf(part);
  if (text.length <= SHORT_RESULT) return media.length > 0 ? withoutMedia(text, media, item) : undefined;
  return `${startOf(text, STUB_START)}…\n[contextfold pruned ${grouped(tokens)} tokens of item ${item}. ${STUB_ADVICE}]`;
}

export function withoutMedia(text: string, media: readonly Media[], item: number): string {
  const what = media.length === 1 ? `the ${at(media, 0).kind}` : `${media.length} attachments`;
  return `${text.toWellFormed()}\n[contextfold pruned ${what} of item ${item}.]`.trimStart();
}
