import type { Heap } from "../processes/heap.ts";
import { figure, mebibytes, table } from "../report/markdown.ts";
import { runInProcess } from "../support/process.ts";
import { sum } from "../support/statistics.ts";
import type { Finding } from "./section.ts";

const WINDOW = 4000;
const STOPS = [2500, 5000, 7500, 10_000];

/** The bounds in MiB of one compactor's caches: each is a `new Lru` in core. */
const BOUNDS = {
  store: 66,
  conversations: 8,
  lessons: 8,
  models: 3,
  estimates: 4,
  counts: 8,
  notes: 8,
  chains: 8,
  rejections: 1,
  thrashing: 5,
  background: 5,
  unstoredSummaries: 2,
};

const METHOD = `Distinct conversations pass through one compactor with the default store, at a window of ${figure(WINDOW)}. Each is
compacted and observed. The figure is the growth of the heap and its buffers, after garbage collection.`;

export async function measureHeap(): Promise<Finding> {
  const figures = await runInProcess<Heap[]>("heap", WINDOW, ...STOPS);
  const bound = sum(Object.values(BOUNDS), (size) => size * 2 ** 20);
  const retained = Math.max(...figures.map(({ retainedBytes }) => retainedBytes));
  // These conversations do not fill every cache, so the bound alone would not expose one that never evicts.
  const [first = 0, , third = 0, last = 0] = figures.map(({ retainedBytes }) => retainedBytes);
  const hasLevelled = last - third < first / 10;
  const rows = figures.map((row) => [
    row.conversations,
    mebibytes(row.historyBytes),
    mebibytes(row.retainedBytes),
  ]);
  return {
    title: "Memory",
    blocks: [METHOD, table(["Conversations", "Their size", "Retained"], rows, 0)],
    figures,
    targets: [
      {
        measure: "Heap after 10,000 conversations through one compactor",
        measured: mebibytes(retained),
        mustReach: `level, and within the caches' ${mebibytes(bound)}`,
        met: hasLevelled && retained <= bound,
      },
    ],
  };
}
