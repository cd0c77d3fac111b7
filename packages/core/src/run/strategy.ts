import type { NativeOutput } from "../contracts/native.ts";
import type { Strategy } from "../contracts/strategy.ts";
import { estimateTokens } from "../measure/estimate.ts";
import { nativeRoom } from "../plan/budget.ts";
import type { Layout } from "../project/layout.ts";
import { summaryFailed } from "../summarize/ask.ts";
import { cleanSummary, faultOf } from "../summarize/check.ts";
import { abortable, withScope } from "../support/abort.ts";
import { type Head, nativeTokens, type Pass, withRecord } from "./head.ts";
import type { Job } from "./job.ts";
import { inputFor } from "./strategy-input.ts";

export interface Cut {
  layout: Layout;
  /** The tail's reasoning is still valid, as long as nothing else is changed. */
  keepsReasoning: boolean;
}

/** Runs one strategy and checks its answer. Resolves to `undefined` if it declines, and throws if it fails. */
export async function runStrategy<Request, Item>(
  job: Job<Request, Item>,
  strategy: Strategy<Item>,
  pass: Pass,
  head: Head,
): Promise<Cut | undefined> {
  const replacement = await withScope(job.signal, (signal) =>
    abortable(strategy.compact(inputFor({ ...job, signal }, pass, head)), signal),
  );
  if (!replacement) return undefined;
  if (typeof replacement !== "object") throw summaryFailed("the strategy did not return an object");

  const summary =
    replacement.summary === undefined ? undefined : checkedSummary(replacement.summary, pass, head);
  const native = replacement.native && checkedNative(job, replacement.native, pass, head);
  const { cut, summarizedCuts } = head.layout;
  // In the background, the open chunk gets no summary of its own, so there is none to keep in the cache.
  const endsChunk = summary !== undefined && !job.kernel.settings.background;
  const base: Layout = {
    ...head.layout,
    instructions: job.instructions,
    summarizedCuts: endsChunk && !summarizedCuts.includes(cut) ? [...summarizedCuts, cut] : summarizedCuts,
  };
  job.account.nativeSummary = replacement.native?.summary;

  // A record between the native item and the tail would cost the model its reasoning, which is worth more.
  if (replacement.native?.keepsReasoning && !summary && wouldKeepReasoning(job, base)) {
    return {
      layout: { ...base, native, record: undefined, summary: undefined, notes: undefined },
      keepsReasoning: true,
    };
  }
  return {
    layout: withRecord({ ...head, layout: base }, pass.budget, { summary, native }),
    keepsReasoning: false,
  };
}

function checkedSummary(raw: unknown, { budget }: Pass, head: Head): string {
  const text = typeof raw === "string" ? cleanSummary(raw) : "";
  const fault = faultOf({ text }, budget.summary);
  if (fault) throw summaryFailed(fault);
  if (estimateTokens(text) >= head.replacedTokens)
    throw summaryFailed("the summary was no smaller than what it replaces");
  return text;
}

function checkedNative<Request, Item>(
  job: Job<Request, Item>,
  { items }: NativeOutput<unknown>,
  { budget }: Pass,
  head: Head,
): Layout["native"] {
  const origin = job.kernel.provider.native?.origin;
  if (origin === undefined || !items.some((item) => job.history.reader.read(item as Item).has("native"))) {
    throw summaryFailed("the provider returned no compaction item");
  }
  const size = nativeTokens(job, items);
  if (size >= head.replacedTokens || size > nativeRoom(budget))
    throw summaryFailed("the provider's compaction was too large");
  return { origin, items };
}

function wouldKeepReasoning<Request, Item>({ history, notes }: Job<Request, Item>, layout: Layout): boolean {
  const tail = history.entries.slice(Math.max(layout.cut, layout.stripBefore));
  // The provider joins neighbours of one role, and a cut within such a turn changes what was signed.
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
