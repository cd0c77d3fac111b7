import { costOf, missedShare, type Tally } from "../judge/tally.ts";
import { pruning } from "../policies/ai-sdk.ts";
import { folding } from "../policies/contextfold.ts";
import { trimming } from "../policies/langchain.ts";
import type { Policy } from "../policies/policy.ts";
import { figure, millions, percent } from "../report/markdown.ts";
import { sum } from "../support/statistics.ts";
import type { Target } from "./section.ts";

export interface Outcome {
  policy: string;
  window: number;
  all: Tally;
  transcripts: { name: string; tally: Tally }[];
}

const WINDOW = 32_000;

export function replayTargets(ours: readonly Outcome[], peers: readonly Outcome[]): Target[] {
  const tallyOf = ({ name }: Policy): Tally | undefined =>
    [...ours, ...peers].find(({ policy, window }) => policy === name && window === WINDOW)?.all;
  const [own, trimmed, pruned] = [folding, trimming, pruning].map(tallyOf);
  // With no history larger than a window, nothing was put to the test.
  if (!ours.some(({ all }) => all.oversized > 0)) return [];
  if (!own?.literalsNeeded || !trimmed || !pruned) return [safety(ours)];
  const rivals = peers.filter(({ window }) => window === WINDOW).map(({ all }) => missedShare(all));
  return [safety(ours), literals(missedShare(own), Math.min(...rivals)), cost(own, trimmed, pruned)];
}

function safety(ours: readonly Outcome[]): Target {
  const failures = sum(
    ours,
    ({ all }) => all.refused + all.overflow + all.invalid + all.leftBroken + all.requestLost,
  );
  const windows = new Set(ours.map(({ window }) => figure(window)));
  return {
    measure: `Requests that are refused, overflow, are invalid or lose the current request, at ${[...windows].join(" / ")}`,
    measured: figure(failures),
    mustReach: "0",
    met: failures === 0,
  };
}

function literals(missed: number, best: number): Target {
  return {
    measure: `Needed literals missed at ${figure(WINDOW)}, with no model`,
    measured: percent(missed),
    mustReach: `half of the best peer's, ${percent(best / 2)}`,
    met: missed <= best / 2,
    aim: { text: `a fifth, ${percent(best / 5)}`, met: missed <= best / 5 },
  };
}

/** Against plain `trimMessages`: with `startOn`, it is cheap because it drops a long turn whole. */
function cost(own: Tally, trimmed: Tally, pruned: Tally): Target {
  return {
    measure: "Cache-priced input cost, same run",
    measured: millions(costOf(own)),
    mustReach: `a third of \`trimMessages\` without \`startOn\`, ${millions(costOf(trimmed) / 3)}`,
    met: costOf(own) <= costOf(trimmed) / 3,
    aim: { text: `\`pruneMessages\`, ${millions(costOf(pruned))}`, met: costOf(own) <= costOf(pruned) },
  };
}
