import { getHeapStatistics } from "node:v8";
import { Failure } from "../failure.ts";

export const MAX_MEBIBYTES = 256;
export const MAX_DEPTH = 500;

export const INPUT_HELP: string = `
Input is a request body, a bare array of items or JSON Lines, in UTF-8 or UTF-16,
of at most ${MAX_MEBIBYTES} MiB and ${MAX_DEPTH} levels of nesting.`;

/** What compacting holds for an item however small it is, as measured and with a margin. */
const BYTES_PER_ITEM = 2000;

/** Millions of tiny items fit the size limit but not Node's heap, and running out of that cannot be caught. */
export function checkMemory(itemCount: number): void {
  const needed = itemCount * BYTES_PER_ITEM;
  if (needed <= getHeapStatistics().heap_size_limit) return;
  const setting = `NODE_OPTIONS=--max-old-space-size=${Math.ceil((1.25 * needed) / 2 ** 20)}`;
  throw new Failure(
    `its ${itemCount.toLocaleString("en-US")} items need more memory than Node allows; set ${setting}`,
  );
}
