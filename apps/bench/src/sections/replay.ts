import { judge } from "../judge/judge.ts";
import { costOf, missedShare, type Tally, total } from "../judge/tally.ts";
import { pruning } from "../policies/ai-sdk.ts";
import { CLIFF, throughCliff } from "../policies/cliff.ts";
import { folding, foldingWithUsage } from "../policies/contextfold.ts";
import { summarizing, trimming, trimmingToHuman } from "../policies/langchain.ts";
import { type Policy, THRESHOLD } from "../policies/policy.ts";
import { StandIn } from "../policies/stand-in.ts";
import { escapeMarkdown, figure, millions, percent, table } from "../report/markdown.ts";
import type { Transcript } from "../transcripts/transcript.ts";
import { type Outcome, replayTargets } from "./replay-targets.ts";
import type { Finding, Setting } from "./section.ts";

const METHOD = `Every request is replayed with no model. One judge counts the text of all views in o200k tokens, and the peers
count with it too. Every policy acts at 80% of the window.

- **Unservable:** the tools, system prompt and current request alone exceed the window. Such a request counts toward nothing else.
- **Invalid:** the policy parted a call from its result, or left no conversation. **Left broken:** the recording has that fault too.
- **Literals missed:** of the paths, ids and symbols that the recorded next calls use and that occur earlier, those that the
  view lacks, once the history is larger than the window. A view that overflows or is invalid still gets credit for its literals.
- **Cost:** tokens in the leading messages that are unchanged since the previous request × 0.1, plus the rest × 1.25.

LangChain's summaries come from a stand-in that keeps no literal, so its figure shows only what the kept messages hold.
A real model would miss fewer. The cost leaves out the calls for those summaries.`;

const COLUMNS: Record<string, (tally: Tally) => string | number> = {
  Unservable: (tally) => tally.unservable,
  Refused: (tally) => tally.refused,
  Overflow: (tally) => tally.overflow,
  Invalid: (tally) => tally.invalid,
  "Left broken": (tally) => tally.leftBroken,
  "Request lost": (tally) => tally.requestLost,
  "Literals missed": (tally) => percent(missedShare(tally)),
  Cost: (tally) => millions(costOf(tally)),
  "Prefix reuse": (tally) => percent(tally.reusedTokens / tally.tokens),
};

export async function measureReplay(setting: Setting): Promise<Finding> {
  const { transcripts, windows, byTranscript } = setting;
  const blocks = [METHOD];
  const ours: Outcome[] = [];
  const peers: Outcome[] = [];
  for (const window of windows) {
    for (const policy of [folding, foldingWithUsage]) ours.push(await replay(policy, transcripts, window));
    for (const policy of peerPolicies()) peers.push(await replay(policy, transcripts, window));
    if (setting.peers) {
      const tallies = await throughCliff<Tally[]>(setting, setting.peers, {
        threshold: THRESHOLD * window,
        window,
      });
      const each = transcripts.map(({ name }, index) => ({ name, tally: total(tallies[index] ?? []) }));
      peers.push({ policy: CLIFF, window, all: total(tallies.flat()), transcripts: each });
    }
    const outcomes = [...ours, ...peers].filter((outcome) => outcome.window === window);
    blocks.push(...describe(window, outcomes), ...(byTranscript ? [breakDown(outcomes)] : []));
  }
  return { title: "Replay", blocks, figures: [...ours, ...peers], targets: replayTargets(ours, peers) };
}

export function peerPolicies(): Policy[] {
  return [trimming, trimmingToHuman, summarizing(new StandIn()), summarizing(new StandIn(), 0.3), pruning];
}

export async function replay(policy: Policy, all: readonly Transcript[], window: number): Promise<Outcome> {
  const transcripts: Outcome["transcripts"] = [];
  for (const transcript of all) {
    const tallies = await judge(transcript, window, policy.start(transcript, window));
    transcripts.push({ name: transcript.name, tally: total(tallies) });
  }
  return { policy: policy.name, window, all: total(transcripts.map(({ tally }) => tally)), transcripts };
}

function describe(window: number, outcomes: readonly Outcome[]): string[] {
  const { requests, literalsNeeded } = outcomes[0]?.all ?? total([]);
  const rows = outcomes.map(({ policy, all }) => [policy, ...cells(all)]);
  return [
    `### Window ${figure(window)}: ${figure(requests)} requests, ${figure(literalsNeeded)} needed literals`,
    table(["Policy", ...Object.keys(COLUMNS)], rows),
  ];
}

function breakDown(outcomes: readonly Outcome[]): string {
  const rows = outcomes.flatMap(({ policy, transcripts }) =>
    transcripts.map(({ name, tally }) => [
      escapeMarkdown(name),
      policy,
      tally.literalsNeeded,
      ...cells(tally),
    ]),
  );
  rows.sort(([one], [other]) => String(one).localeCompare(String(other)));
  return table(["Transcript", "Policy", "Needed literals", ...Object.keys(COLUMNS)], rows, 2);
}

function cells(tally: Tally): (string | number)[] {
  return Object.values(COLUMNS).map((cell) => cell(tally));
}
