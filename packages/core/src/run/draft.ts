import { tokensOf } from "../measure/size.ts";
import { endOfSeveredResponse, placeWithoutCut } from "../plan/keep.ts";
import { type Pruning, planPrune } from "../plan/prune.ts";
import { type Edit, type Layout, sentItems, withEdits } from "../project/layout.ts";
import { project } from "../project/project.ts";
import { withReferences } from "../record/references.ts";
import type { Step } from "../report.ts";
import { at } from "../support/values.ts";
import type { Pass } from "./head.ts";
import type { Job } from "./job.ts";

/** A layout being changed. Every change renews the host's notes, and strips the reasoning that it invalidates. */
export class Draft<Request, Item> {
  readonly #job: Job<Request, Item>;
  readonly #pass: Pass;
  #layout: Layout;
  #size: number | undefined;

  constructor(job: Job<Request, Item>, pass: Pass) {
    this.#job = job;
    this.#pass = pass;
    this.#layout = pass.layout;
    this.#size = pass.size;
  }

  get layout(): Layout {
    return this.#layout;
  }

  get size(): number {
    this.#size ??= this.sizeWith([]);
    return this.#size;
  }

  sizeWith(edits: readonly Edit[]): number {
    const { history } = this.#job;
    return history.preambleTokens + tokensOf(project(history, withEdits(this.#layout, edits)).entries);
  }

  planPrune(): Pruning | undefined {
    const { prune } = this.#job.kernel.settings;
    return prune
      ? planPrune(this.#job.outline, this.#layout, this.#pass.budget, prune.protectedTools ?? [])
      : undefined;
  }

  /** Makes edits whose markers list, within `names` tokens, the names that they hide. */
  shorten(step: Step, { edits, names }: Pruning): void {
    this.edit(step, withReferences(this.#job.outline, this.#layout, edits, names));
  }

  edit(step: Step, edits: readonly Edit[]): void {
    if (edits.length > 0) this.take(step, withEdits(this.#layout, edits));
  }

  stripReasoning(): void {
    this.take("strip-reasoning", { ...this.#layout, stripBefore: this.#job.outline.unreadFrom });
  }

  take(step: Step, layout: Layout, keepsReasoning = false): void {
    const { history, outline, account } = this.#job;
    const { bindsReasoning, groupsReasoning } = history.envelope;
    let { stripBefore } = layout;
    if (bindsReasoning && !keepsReasoning) stripBefore = outline.unreadFrom;
    if (groupsReasoning) stripBefore = Math.max(stripBefore, endOfSeveredResponse(outline, layout.cut));
    this.#layout = this.#withNotes({ ...layout, stripBefore });
    this.#size = undefined;
    account.steps.add(step);
  }

  #withNotes(layout: Layout): Layout {
    const { outline, notes } = this.#job;
    // A caller who keeps the view as the history hands the last notes back.
    const outdated = sentItems(layout, outline.entries.length).flatMap((item) =>
      at(outline.entries, item).blocks.flatMap((block, index) =>
        block === "host-notes" && !outline.pins.has(item) ? { item, index, text: null } : [],
      ),
    );
    const blocksAt = layout.cut > 0 ? layout.blocksAt : notes ? placeWithoutCut(outline) : 0;
    return withEdits({ ...layout, notes, blocksAt }, outdated);
  }
}
