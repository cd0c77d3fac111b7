import { withHiddenNames } from "../digest/references.ts";
import type { IndexedHistory } from "../history/indexed.ts";
import { GAP_MARKER } from "../history/markers.ts";
import { reasoningTokens, tokensOf } from "../history/tokens.ts";
import type { Budget } from "../plan/budget.ts";
import { planClip } from "../plan/clip.ts";
import { endOfSplitResponse, notesPosition } from "../plan/cut.ts";
import type { Candidate, Pass, Plan } from "../plan/plan.ts";
import { isBeyondPruning, planMediaRemoval, planPrune, type Shortening } from "../plan/prune.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import type { Layout, Step } from "../types/index.ts";
import { at, range, sum } from "../util/values.ts";
import { type Edit, removableTokens, resetLayout, sentIndexes, withEdits } from "../view/layout.ts";
import { project } from "../view/project.ts";
import type { Cut } from "./replace-head.ts";

/** Prunes, cuts and clips, cheapest first, until the view has room. The layout may come back unchanged. */
export async function runSteps(
  plan: Plan,
  pass: Pass,
  steps: Set<Step>,
  replaceHead: () => Promise<Cut | "wait" | undefined>,
): Promise<Layout> {
  const { policy, history } = plan;
  const { budget } = pass;
  if (policy.action === "restore") {
    // Reasoning that was signed over the smaller view is not valid in the larger one.
    const { bindsReasoning, groupsReasoning } = history.envelope;
    const stripped = groupsReasoning ? pass.layout.stripBefore : 0;
    return { ...resetLayout(pass.layout), stripBefore: bindsReasoning ? history.unreadFrom : stripped };
  }
  const draft = new Draft(plan, pass, steps);
  if (policy.action === "prune") {
    const pruning = prune(plan, draft, budget);
    if (pruning) draft.shorten("prune", pruning);
    return draft.layout;
  }
  if (policy.action !== "shrink") {
    if (policy.action === "strip-reasoning") draft.stripReasoning();
    else {
      const caps = plan.rejection === "media" ? { ...plan.caps, mediaCount: 0 } : plan.caps;
      draft.edit("prune", planMediaRemoval(history, pass.layout, pass.view.load, caps));
    }
    return draft.layout;
  }

  // Pruning comes first only if it avoids the cut. If there is a cut anyway, the tail is better left whole.
  if (!policy.forcesCut && pruneToTarget(plan, draft, budget)) return draft.layout;

  const cut = await replaceHead();
  if (cut === "wait") return pass.layout;
  if (cut) draft.apply("cut", cut.layout, cut.keepsReasoning);

  const pruning =
    draft.tokens > (policy.forcesCut ? budget.maxTokens : budget.targetTokens) && prune(plan, draft, budget);
  if (pruning) draft.shorten("prune", pruning);

  const mayClip = policy.clip === "if-needed" || pass.view.estimate > budget.maxTokens;
  if (policy.clip === "always" || (mayClip && draft.tokens > budget.clipAbove))
    clipTail(history, draft, budget);
  return draft.layout;
}

function prune(plan: Plan, draft: Draft, budget: Budget): Shortening | undefined {
  const { history, settings } = plan;
  const isEnough = (edits: readonly Edit[]): boolean => spareTokens(plan, draft, budget, edits) >= 0;
  return settings.prune ? planPrune(history, draft.layout, budget, settings.prune, isEnough) : undefined;
}

/** How far under the target the view would be with these edits. */
function spareTokens({ notes }: Plan, draft: Draft, budget: Budget, edits: readonly Edit[]): number {
  return budget.targetTokens - draft.tokensWith(edits) - estimateTokens(notes ?? "");
}

/** Prunes if that alone reaches the target, and returns whether it did. */
function pruneToTarget(plan: Plan, draft: Draft, budget: Budget): boolean {
  const pruning =
    !isBeyondPruning(plan.history, draft.layout, budget.targetTokens) && prune(plan, draft, budget);
  if (!pruning) return false;
  const spare = spareTokens(plan, draft, budget, pruning.edits);
  if (spare < 0) return false;
  // The identifiers may go a little past the target. Otherwise a prune that only just succeeds would list none.
  draft.shorten("prune", { ...pruning, names: Math.min(pruning.names, spare + budget.digest / 2) });
  return true;
}

function clipTail(history: IndexedHistory, draft: Draft, budget: Budget): void {
  const { entries } = history;
  const tail = (): number[] => range(draft.layout.cut, entries.length);
  const reasoning = (): number =>
    sum(tail(), (item) => (item < draft.layout.stripBefore ? 0 : reasoningTokens(at(entries, item))));

  // Reasoning cannot be shortened, so it is removed if it would crowd out the results.
  if (draft.tokens > budget.clipAbove && reasoning() > budget.room / 2) draft.stripReasoning();

  const overTail = sum(tail(), (item) => removableTokens(history, draft.layout, item)) - budget.maxTail;
  const overClip = draft.tokens - budget.clipAbove;
  const overMax = draft.tokens - budget.maxTokens;
  const edits = planClip(history, draft.layout, [
    Math.max(overTail, overClip),
    overClip,
    (overClip + overMax) / 2,
    overMax,
  ]);
  draft.shorten("clip", {
    edits,
    names: Math.min(budget.digest, budget.clipAbove - draft.tokensWith(edits)),
  });

  if (draft.tokens > budget.maxTokens && reasoning() > 0) draft.stripReasoning();
  // As a last resort the record goes. A marker takes its place, since some APIs need a user turn there.
  if (draft.tokens > budget.maxTokens && draft.layout.record)
    draft.apply("clip", { ...draft.layout, record: GAP_MARKER });
}

/** A layout that is being changed. Each change updates the notes and strips the reasoning that it invalidates. */
class Draft {
  layout: Layout;
  readonly #plan: Pick<Plan, "history" | "notes">;
  readonly #steps: Set<Step>;
  #tokens: number | undefined;

  constructor(plan: Pick<Plan, "history" | "notes">, { layout, view }: Candidate, steps: Set<Step>) {
    this.layout = layout;
    this.#plan = plan;
    this.#steps = steps;
    this.#tokens = view.estimate;
  }

  /** The estimated size of its view. */
  get tokens(): number {
    this.#tokens ??= this.tokensWith([]);
    return this.#tokens;
  }

  tokensWith(edits: readonly Edit[]): number {
    const { history } = this.#plan;
    return history.preambleTokens + tokensOf(project(history, withEdits(this.layout, edits)).entries);
  }

  shorten(step: Step, { edits, names }: Shortening): void {
    this.edit(step, withHiddenNames(this.#plan.history, this.layout, edits, names));
  }

  edit(step: Step, edits: readonly Edit[]): void {
    if (edits.length > 0) this.apply(step, withEdits(this.layout, edits));
  }

  stripReasoning(): void {
    this.apply("strip-reasoning", { ...this.layout, stripBefore: this.#plan.history.unreadFrom });
  }

  apply(step: Step, layout: Layout, keepsReasoning = false): void {
    const { history, notes } = this.#plan;
    const { bindsReasoning, groupsReasoning } = history.envelope;
    let { stripBefore } = layout;
    if (bindsReasoning && !keepsReasoning) stripBefore = history.unreadFrom;
    if (groupsReasoning) stripBefore = Math.max(stripBefore, endOfSplitResponse(history, layout.cut));

    // A caller who stores the view as the history sends the previous notes back.
    const oldNotes = sentIndexes(layout, history.entries.length).flatMap((item) =>
      at(history.entries, item).blocks.flatMap((block, index) =>
        block === "host-notes" && !history.pins.has(item) ? { item, index, text: null } : [],
      ),
    );
    const blocksAt = layout.cut > 0 ? layout.blocksAt : notes ? notesPosition(history) : 0;
    this.layout = withEdits({ ...layout, stripBefore, notes, blocksAt }, oldNotes);
    this.#tokens = undefined;
    this.#steps.add(step);
  }
}
