import { randomUUID } from "node:crypto";
import type { Store } from "@contextfold/core";
import type { TestFunction } from "../test-function.ts";
import { CHECKPOINT_CASES } from "./checkpoints.ts";
import { COMPACTOR_CASES } from "./compactors.ts";
import { LEASE_CASES } from "./leases.ts";
import { SUMMARY_CASES } from "./summaries.ts";

export interface StoreTarget {
  /** Starts the name of each test. */
  name: string;
  /**
   * Opens the store called `id`, which is safe as a folder name or a key prefix. Each test has a new id, and opens
   * it twice, as two workers would. Both must see the same data, and none from another id.
   */
  open(id: string): Store | Promise<Store>;
}

const TIME_LIMIT_MS = 120_000;

/** Defines one test for each rule that a store must keep. Those for leases are skipped where there are none. */
export function storeConformance(test: TestFunction, target: StoreTarget): void {
  const cases = [...CHECKPOINT_CASES, ...SUMMARY_CASES, ...COMPACTOR_CASES, ...LEASE_CASES];
  for (const { claim, needsLease, run } of cases) {
    test(`${target.name}: ${claim}`, { timeout: TIME_LIMIT_MS }, async (context) => {
      const id = randomUUID();
      const [one, other] = [await target.open(id), await target.open(id)];
      if (needsLease && !one.lease) context.skip("The store has no lease, which is optional.");
      else await run(one, other);
    });
  }
}
