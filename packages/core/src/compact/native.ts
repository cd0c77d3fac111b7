import { type Entry, itemsOf } from "../history/entry.ts";
import type { IndexedHistory } from "../history/indexed.ts";
import type { History } from "../history/reader.ts";
import { redactValue } from "../history/redact.ts";
import { tokensOf } from "../history/tokens.ts";
import type { PromptCache } from "../measure/prompt-cache.ts";
import type { Budget } from "../plan/budget.ts";
import { type Head, itemsTokens } from "../plan/head.ts";
import type { Pass, Plan } from "../plan/plan.ts";
import { planPrune } from "../plan/prune.ts";
import { summaryFailed } from "../summarize/check.ts";
import type { Layout, NativeCompaction, NativeOutput } from "../types/index.ts";
import { withWatchdog } from "../util/abort.ts";
import { fingerprint } from "../util/hash.ts";
import type { CompactionLog } from "../util/log.ts";
import { at, range, sum } from "../util/values.ts";
import { IDENTITY_LAYOUT, itemTokensIn, withEdits } from "../view/layout.ts";
import { project } from "../view/project.ts";

type Native = NativeCompaction<object, unknown>;

export interface NativeTask {
  plan: Pick<Plan, "history" | "instructions" | "policy">;
  pass: Pass;
  cut: number;
  stallMs: number;
  cache: Pick<PromptCache, "mark">;
  log: CompactionLog;
  signal: AbortSignal;
}

/** Has the provider compact the items before `cut`, in several pieces if they do not fit in one request. */
export async function compactNatively(
  native: Native,
  task: NativeTask,
): Promise<NativeOutput<unknown> | undefined> {
  const { plan, pass, cut } = task;
  const { history } = plan;
  const maxTokens = pass.budget.clipAbove;
  if (native.echoesUser) {
    const userMessages = history.entries.slice(history.visibleFrom, cut).filter((entry) => entry.isRequest);
    if (sum(userMessages, (entry) => entry.tokens) > pass.budget.native) return undefined;
  }
  const tokensUpTo = (layout: Layout, end: number): number =>
    history.preambleTokens + tokensOf(projectHead(history, layout, end));

  // The provider may build on its own output. Otherwise it is given the original items, never our summary.
  let layout = pass.layout.native || pass.layout.cut === 0 ? pass.layout : IDENTITY_LAYOUT;
  // Our record would come back as a user message, and pile up.
  if (native.echoesUser) layout = { ...layout, record: undefined, notes: undefined };
  const fits = tokensUpTo(layout, cut) <= maxTokens;
  if (!fits)
    layout = withEdits(
      layout,
      planPrune(history, layout, { protectedOutput: 0, minimumPrune: 0, digest: 0 })?.edits ?? [],
    );
  const isAsSent = fits && layout === pass.layout && plan.policy.viewWasSent;
  if (!isAsSent && history.envelope.bindsReasoning) layout = { ...layout, stripBefore: cut };

  for (;;) {
    const end = isAsSent ? cut : pieceEnd(history, layout, cut, maxTokens - tokensUpTo(layout, layout.cut));
    const output = await callProvider(native, task, projectHead(history, layout, end));
    if (!output?.items?.length) return undefined;
    if (end === cut) return { ...output, keepsReasoning: isAsSent && output.keepsReasoning };

    const kept = range(0, history.firstTurn);
    const { edits, stripBefore } = layout;
    layout = {
      ...IDENTITY_LAYOUT,
      edits,
      stripBefore,
      cut: end,
      kept,
      blocksAt: kept.length,
      native: { origin: native.origin, items: output.items },
    };
  }
}

/** The end of the longest run of whole rounds, from the layout's cut on, that fits in `room`. */
function pieceEnd(history: IndexedHistory, layout: Layout, cut: number, room: number): number {
  let end = layout.cut;
  for (let left = room; end < cut; ) {
    const round = at(history.roundOf, end);
    left -= sum(range(end, round.end), (item) => itemTokensIn(history, layout, item));
    if (left < 0) break;
    end = round.end;
  }
  if (end === layout.cut && end < cut)
    throw summaryFailed("one round is too large for the provider to compact");
  return end;
}

function projectHead(history: History, layout: Layout, end: number): Entry[] {
  // A placeholder follows the head, so that an unanswered call at its end counts as abandoned and is repaired.
  const placeholder = history.reader.read(history.reader.format.message("user", "…"));
  const entries = [...history.entries.slice(0, end), placeholder];
  return project({ ...history, entries }, { ...layout, edits: { ...layout.edits, [end]: {} } }).entries.slice(
    0,
    -1,
  );
}

function callProvider(
  native: Native,
  { plan, stallMs, cache, log, signal }: NativeTask,
  head: readonly Entry[],
): Promise<NativeOutput<unknown> | undefined> {
  const { history, instructions } = plan;
  const request = cache.mark(history.reader.format.write(history.request, itemsOf(head)), history);
  const stalled = (): Error => summaryFailed(`the provider showed no progress for ${stallMs} ms`);
  return withWatchdog(signal, { stallMs, stalled }, async (watchdog) => {
    log.startCall();
    const startedAt = Date.now();
    const output = await native.compact(request, {
      instructions,
      signal: watchdog.signal,
      onProgress: watchdog.touch,
      context: history.context,
      request: history.request,
      headers: history.headers,
    });
    const usage = {
      inputTokens: history.preambleTokens + tokensOf(head),
      outputTokens: itemsTokens(history, output?.items ?? []),
    };
    log.endCall({ model: history.envelope.model, startedAt, durationMs: Date.now() - startedAt, usage });
    return output;
  });
}

export function checkNative(
  { items, holdsTools }: NativeOutput<unknown>,
  origin: string | undefined,
  head: Head,
  budget: Budget,
): Layout["native"] {
  if (origin === undefined || !items.some((item) => head.history.reader.read(item).has("native")))
    throw summaryFailed("the provider returned no compaction item");
  // The items must be sent back unchanged, so one that holds a secret can be neither redacted nor stored.
  const { redact } = head.history.reader;
  if (redact && fingerprint(redactValue(items, redact)) !== fingerprint(items))
    throw summaryFailed("the provider's compaction holds text that must be redacted");
  const tokens = itemsTokens(head.history, items);
  if (tokens >= head.replacedTokens || tokens > budget.native)
    throw summaryFailed("the provider's compaction was too large");
  return { origin, items, holdsTools: holdsTools || undefined };
}

/** Whether the tail has signed reasoning that stays valid if it directly follows the native item. */
export function canKeepReasoning(
  { history, notes }: Pick<Plan, "history" | "notes">,
  layout: Layout,
): boolean {
  const tail = history.entries.slice(Math.max(layout.cut, layout.stripBefore));
  // The provider joins adjacent messages of one role, and a cut between them changes what was signed.
  const [last, first] = history.entries.slice(layout.cut - 1, layout.cut + 1).map(({ role }) => role);
  return (
    first !== last &&
    first !== "system" &&
    history.envelope.bindsReasoning === true &&
    notes === undefined &&
    layout.kept.length === 0 &&
    tail.some((entry) => entry.has("reasoning"))
  );
}
