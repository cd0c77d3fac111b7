import type { Outline } from "../plan/outline.ts";
import type { Round } from "../read/rounds.ts";
import { type Passage, passagesOf, sizeOf } from "./passages.ts";

/**
 * Walks from the start and seals a chunk whenever it is full, so a chunk never changes as the history grows.
 * A chunk is also divided where an earlier head ended, since its first piece has a summary already.
 */
export function planChunks(
  outline: Outline,
  rounds: readonly Round[],
  chunkTokens: number,
  earlierCuts: readonly number[],
): Passage[][] {
  const cuts = new Set(earlierCuts);
  const chunks: Passage[][] = [[]];
  let filled = 0;
  const seal = (): void => {
    chunks.push([]);
    filled = 0;
  };

  for (const round of rounds) {
    const passages = passagesOf(outline, round, chunkTokens);
    if (cuts.has(round.start)) chunks.push([]);
    if (filled + sizeOf(passages) > chunkTokens) seal();
    for (const passage of passages) {
      if (filled + sizeOf([passage]) > chunkTokens) seal();
      chunks.at(-1)?.push(passage);
      filled += sizeOf([passage]);
    }
  }
  return chunks.filter((chunk) => chunk.length > 0);
}
