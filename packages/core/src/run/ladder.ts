import { estimateTokens } from "../measure/estimate.ts";
import { type MediaLoad, mediaLoad, reasoningTokens } from "../measure/size.ts";
import { planClip } from "../plan/clip.ts";
import { isBeyondPruning } from "../plan/prune.ts";
import { planShedMedia } from "../plan/shed-media.ts";
import { looseSize } from "../plan/sizes.ts";
import type { Layout } from "../project/layout.ts";
import { GAP } from "../record/blocks.ts";
import { at, range, sum } from "../support/values.ts";
import { Draft } from "./draft.ts";
import type { Pass } from "./head.ts";
import type { Job } from "./job.ts";
import { replaceHead } from "./replace-head.ts";

/** Prune, strategy, clip: cheapest first, until there is room. Resolves to `"wait"` if the view is to stay as it is. */
export async function climbLadder<Request, Item>(
  job: Job<Request, Item>,
  pass: Pass,
): Promise<Layout | "wait"> {
  const { trigger } = job;
  const { budget } = pass;
  const draft = new Draft(job, pass);
  if (job.refusal === "reasoning") {
    draft.stripReasoning();
    return draft.layout;
  }
  if (trigger === "too-large") {
    draft.edit("prune", planShedMedia(job.outline, pass.layout, mediaAllowance(job)));
    return draft.layout;
  }
  const isAsked = trigger === "manual" || trigger === "repair";

  // Stubs are kept only if they spare us the cut: otherwise the tail is better left word for word.
  if (!isAsked && pruneToGoal(job, draft, pass)) return draft.layout;

  const cut = await replaceHead(job, pass);
  if (cut === "wait") return cut;
  if (cut) draft.take("cut", cut.layout, cut.keepsReasoning);
  const more = draft.size > (isAsked ? budget.limit : budget.goal) ? draft.planPrune() : undefined;
  if (more) draft.shorten("prune", more);

  const mayClip = trigger !== "manual" || pass.size > budget.limit;
  if (trigger === "overflow" || (mayClip && draft.size > budget.line)) clipTail(job, draft, pass);
  return draft.layout;
}

function pruneToGoal<Request, Item>(
  { outline, notes }: Job<Request, Item>,
  draft: Draft<Request, Item>,
  { layout, budget }: Pass,
): boolean {
  const pruning = isBeyondPruning(outline, layout, budget.goal) ? undefined : draft.planPrune();
  if (!pruning) return false;
  const spare = budget.goal - draft.sizeWith(pruning.edits) - estimateTokens(notes ?? "");
  // The names may reach a little past the goal, or a prune that only just succeeds would keep none.
  if (spare >= 0)
    draft.shorten("prune", { ...pruning, names: Math.min(pruning.names, spare + budget.digest / 2) });
  return spare >= 0;
}

/** After a refusal, all that is known is that the media just sent was too much. */
function mediaAllowance<Request, Item>({ refusal, view, history }: Job<Request, Item>): MediaLoad {
  const sent = mediaLoad(view.entries);
  const { mediaLimit } = history.envelope;
  return refusal || !mediaLimit ? { bytes: sent.bytes, count: sent.count - 1 } : mediaLimit;
}

function clipTail<Request, Item>(
  job: Job<Request, Item>,
  draft: Draft<Request, Item>,
  { budget }: Pass,
): void {
  const { outline } = job;
  const { entries } = outline;
  const tail = (): number[] => range(draft.layout.cut, entries.length);
  const reasoning = (): number =>
    sum(tail(), (item) => (item < draft.layout.stripBefore ? 0 : reasoningTokens(at(entries, item))));

  // Reasoning cannot be shortened, so where it crowds out the results it goes altogether.
  if (draft.size > budget.line && reasoning() > budget.room / 2) draft.stripReasoning();

  const overTail = sum(tail(), (item) => looseSize(outline, draft.layout, item)) - budget.maxTail;
  const overLine = draft.size - budget.line;
  const overLimit = draft.size - budget.limit;
  const excesses = [Math.max(overTail, overLine), overLine, (overLine + overLimit) / 2, overLimit];
  const edits = planClip(outline, draft.layout, excesses);
  // Names get only the room that the clip has left under the line.
  const names = Math.min(budget.digest, budget.line - draft.sizeWith(edits));
  draft.shorten("clip", { edits, names });

  if (draft.size > budget.limit && reasoning() > 0) draft.stripReasoning();
  // The marker keeps the record's place, since some APIs need a user turn there.
  if (draft.size > budget.limit && draft.layout.record) draft.take("clip", { ...draft.layout, record: GAP });
}
