import { expectationsOf } from "../judge/expectations.ts";
import { judge } from "../judge/judge.ts";
import { folding } from "../policies/contextfold.ts";
import type { Sizes } from "../report/chart.ts";
import type { Transcript } from "../transcripts/transcript.ts";
import type { Setting } from "./section.ts";

/** What the chart shows: the transcript with the most tokens, at the largest window. */
export async function measureSizes({ transcripts, windows }: Setting): Promise<Sizes> {
  const historyOf = (transcript: Transcript): number[] =>
    expectationsOf(transcript).map(({ historyTokens }) => historyTokens);
  const sizeOf = (transcript: Transcript): number => historyOf(transcript).at(-1) ?? 0;
  const longest = transcripts.reduce((one, other) => (sizeOf(other) > sizeOf(one) ? other : one));
  const window = Math.max(...windows);
  const tallies = await judge(longest, window, folding.start(longest, window));
  const view = tallies.map(({ tokens, refused, unservable }) => (refused || unservable ? undefined : tokens));
  return { name: longest.name, window, history: historyOf(longest), view };
}
