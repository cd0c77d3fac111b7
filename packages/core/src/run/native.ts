import type { NativeCompaction, NativeOutput } from "../contracts/native.ts";
import { tokensOf } from "../measure/size.ts";
import { type Budget, nativeRoom } from "../plan/budget.ts";
import { planPrune } from "../plan/prune.ts";
import { itemSize } from "../plan/sizes.ts";
import { type Layout, WHOLE, withEdits } from "../project/layout.ts";
import { project } from "../project/project.ts";
import { type Entry, itemsOf } from "../read/entry.ts";
import { summaryFailed } from "../summarize/ask.ts";
import { withWatchdog } from "../support/abort.ts";
import { at, range, sum } from "../support/values.ts";
import type { Job } from "./job.ts";

/** Has the provider compact the items before `cut`, in pieces if it must. */
export async function compactNatively<Request, Item>(
  job: Job<Request, Item>,
  native: NativeCompaction<Request, Item>,
  { current, cut, budget }: { current: Layout; cut: number; budget: Budget },
): Promise<NativeOutput<Item> | undefined> {
  const { outline, history } = job;
  const maxTokens = budget.line;
  if (native.echoesUser) {
    const spoken = history.entries.slice(outline.visibleFrom, cut).filter((entry) => entry.isRequest);
    if (sum(spoken, (entry) => entry.tokens) > nativeRoom(budget)) return undefined;
  }

  const sizeOf = (layout: Layout, end: number): number =>
    history.preambleTokens + tokensOf(headOf(job, layout, end));

  // The provider may build on its own output, but is otherwise given the originals, never our summary.
  let layout = current.native || current.cut === 0 ? current : WHOLE;
  // Our record would come back as the user's words, and pile up.
  if (native.echoesUser) layout = { ...layout, record: undefined, notes: undefined };
  const fits = sizeOf(layout, cut) <= maxTokens;
  if (!fits) {
    layout = withEdits(
      layout,
      planPrune(outline, layout, { protectedOutput: 0, minimumPrune: 0, digest: 0 }, [])?.edits ?? [],
    );
  }
  const isAsSent = fits && layout === current && job.trigger !== "repair";
  if (!isAsSent && history.envelope.bindsReasoning) layout = { ...layout, stripBefore: cut };

  for (;;) {
    const end = isAsSent ? cut : pieceEnd(job, layout, cut, maxTokens - sizeOf(layout, layout.cut));
    const output = await askProvider(job, native, headOf(job, layout, end));
    if (!output?.items?.length) return undefined;
    if (end === cut) return { ...output, keepsReasoning: isAsSent && output.keepsReasoning };

    const kept = range(0, outline.firstTurn);
    const { edits, stripBefore } = layout;
    layout = {
      ...WHOLE,
      edits,
      stripBefore,
      cut: end,
      kept,
      blocksAt: kept.length,
      native: { origin: native.origin, items: output.items },
    };
  }
}

function pieceEnd<Request, Item>(
  { outline }: Job<Request, Item>,
  layout: Layout,
  cut: number,
  room: number,
): number {
  let end = layout.cut;
  for (let left = room; end < cut; ) {
    const round = at(outline.roundOf, end);
    left -= sum(range(end, round.end), (item) => itemSize(outline, layout, item));
    if (left < 0) break;
    end = round.end;
  }
  if (end === layout.cut && end < cut)
    throw summaryFailed("one round is too large for the provider to compact");
  return end;
}

function headOf<Request, Item>(
  { kernel, history }: Job<Request, Item>,
  layout: Layout,
  end: number,
): Entry<Item>[] {
  // A stand-in for the tail, so that a call at the end of the head is seen to be abandoned, and is mended.
  const tail = history.reader.read(kernel.provider.format.message("user", "…"));
  const { entries } = project(
    { ...history, entries: [...history.entries.slice(0, end), tail] },
    {
      ...layout,
      edits: { ...layout.edits, [end]: {} },
    },
  );
  return entries.slice(0, -1);
}

function askProvider<Request, Item>(
  { kernel, history, instructions, account, signal }: Job<Request, Item>,
  native: NativeCompaction<Request, Item>,
  head: readonly Entry<Item>[],
): Promise<NativeOutput<Item> | undefined> {
  const { stallMs } = kernel.settings.summary;
  const request = kernel.provider.format.write(history.request, itemsOf(head));
  const stalled = (): Error => summaryFailed(`the provider showed no progress for ${stallMs} ms`);
  return withWatchdog(signal, { stallMs, stalled }, async (watchdog) => {
    account.startCall();
    const output = await native.compact(request, {
      instructions,
      signal: watchdog.signal,
      onProgress: watchdog.touch,
    });
    const written = (output?.items ?? []).map((item) => history.reader.read(item));
    account.endCall({
      inputTokens: history.preambleTokens + tokensOf(head),
      outputTokens: tokensOf(written),
    });
    return output;
  });
}
