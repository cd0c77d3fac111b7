import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import type { Limits } from "../contracts/provider.ts";
import type { Trigger } from "../contracts/strategy.ts";
import type { Kernel } from "../kernel.ts";
import type { Capacity } from "../measure/capacity.ts";
import type { View } from "../measure/meter.ts";
import type { Outline } from "../plan/outline.ts";
import type { Refusal } from "../plan/trigger.ts";
import type { Layout } from "../project/layout.ts";
import type { History } from "../read/history.ts";
import type { Compaction, Warning } from "../report.ts";
import type { Account } from "./account.ts";

/** Where one request stands: its history, the checkpoint in force and the view that they make. */
export interface Standing<Request, Item> {
  kernel: Kernel<Request, Item>;
  history: History<Request, Item>;
  /** As configured or listed, before anything was learned. */
  limits: Limits | undefined;
  capacity: Capacity;
  /** The capacity without what was merely inferred. Only this one can rule a request out. */
  firm: Capacity;
  /** The newest checkpoint that matches the history, even one that can no longer be used. */
  latest: Checkpoint | undefined;
  layout: Layout;
  view: View<Item>;
  /** What the store's archive wants the model to know. */
  archiveNote: string | undefined;
}

/** One compaction in progress. */
export interface Job<Request, Item> extends Standing<Request, Item> {
  trigger: Trigger;
  refusal: Refusal | undefined;
  /** From this call to `compact()` or an earlier one. */
  instructions: string | undefined;
  outline: Outline<Item>;
  /** The host's notes, rendered. */
  notes: string | undefined;
  /** What can be neither removed nor shortened, by name. */
  fixed: Record<string, number>;
  /** No model may be called, because compactions have come too often. */
  thrashing: boolean;
  account: Account;
  signal: AbortSignal;
}

/** What every caller who waited for a compaction gets. */
export interface Outcome {
  /** Absent if the view was left as it was. */
  checkpoint?: Checkpoint | undefined;
  /** Absent if it was not worth starting. */
  compaction?: Compaction | undefined;
  warnings: readonly Warning[];
}

/** How a compaction ended, and what it was for. Only callers with the same purpose take its failure for theirs. */
export type Attempt = { purpose: string } & ({ outcome: Outcome } | { error: unknown });

export type Cause = Pick<Job<unknown, unknown>, "trigger" | "refusal" | "instructions">;
