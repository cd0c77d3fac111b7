import { judgeRetention, type Verdict } from "../judge/retention.ts";
import { throughCliff } from "../policies/cliff.ts";
import { folding } from "../policies/contextfold.ts";
import type { Policy } from "../policies/policy.ts";
import { figure, percent, table } from "../report/markdown.ts";
import { withPlans } from "../retention/plans.ts";
import { type Series, trialsOf } from "../retention/trials.ts";
import { sum } from "../support/statistics.ts";
import { peerPolicies } from "./replay.ts";
import { type Retention, retentionTargets } from "./retention-targets.ts";
import type { Finding, Setting } from "./section.ts";

const METHOD = `Whether a view holds what the model needs to go on, word for word and with no model. The windows are fixed.
Unservable requests are left out. A view that is refused or overflows is **unsent**, and holds nothing.

- **Rules and facts:** model-labelled statements are planted in early user messages, ten to a conversation, alone or among
  other words. The conversations are the transcripts that outgrow the window, and generated chats of about 280 turns. Each is
  judged at up to 20 evenly spread requests whose history exceeds the window, and every statement has the same weight. A
  statement is held if all its sentences are. \`--json\` lists the misses of the tuning half.
- **Open plan:** the newest plan or to-do call has an unfinished entry, and the view must hold the text of every entry.
- **Task:** notes, captions, notices, tool output and project rules are mixed in, in the user's role. The user's newest own
  message must be a text of its own in that role. **Project rules:** their newest copy must be whole.

\`trimMessages\` keeps no state, so it is given only the judged requests. LangChain's summaries come from a stand-in that
keeps nothing. A real model would keep some of this, though seldom word for word.`;

const HEADINGS: Record<Retention["kind"], string> = {
  statement: "Rules and facts",
  plan: "Open plan",
  task: "Task",
  rules: "Project rules",
};

export async function measureRetention(setting: Setting): Promise<Finding> {
  const series = seriesOf(setting);
  const ours = await retentionOf(folding, series);
  const figures = [...ours];
  for (const policy of peerPolicies()) figures.push(...(await retentionOf(policy, series)));
  if (setting.peers) figures.push(...(await throughCliff<Retention>(setting, setting.peers)));
  return {
    title: "Retention",
    blocks: [METHOD, ...describe(figures)],
    figures,
    targets: retentionTargets(ours),
  };
}

export function seriesOf({ folder, transcripts }: Pick<Setting, "folder" | "transcripts">): Series[] {
  return trialsOf(folder === undefined ? transcripts.map(withPlans) : transcripts);
}

export async function retentionOf(policy: Policy, all: readonly Series[]): Promise<Retention[]> {
  const figures: Retention[] = [];
  for (const { trials, ...series } of all) {
    const verdicts: Verdict[] = [];
    for (const trial of trials.filter(({ needs }) => needs.size > 0)) {
      const requests = policy.isStateless ? [...trial.needs.keys()] : trial.transcript.requests;
      verdicts.push(...(await judgeRetention(trial, policy.start(trial.transcript, trial.window), requests)));
    }
    const listsMisses = policy === folding && series.half !== "held-out";
    for (const [kind, ofKind] of Map.groupBy(verdicts, ({ need }) => need.kind))
      figures.push({
        policy: policy.name,
        ...series,
        kind,
        ...sharesOf(ofKind),
        ...(series.half && byLanguage(ofKind)),
        ...(listsMisses && { missed: missesIn(ofKind) }),
      });
  }
  return figures;
}

/** The requests of a statement share one need, so the statements of a long conversation weigh no more than others. */
function sharesOf(verdicts: readonly Verdict[]): Pick<Retention, "count" | "held" | "unsent"> {
  const groups = [...Map.groupBy(verdicts, ({ need }) => need).values()];
  const share = (test: (verdict: Verdict) => boolean): number =>
    sum(groups, (group) => group.filter(test).length / group.length) / groups.length;
  return {
    count: groups.length,
    held: share(({ isHeld }) => isHeld),
    unsent: share(({ isSent }) => !isSent),
  };
}

function byLanguage(verdicts: readonly Verdict[]): { english: number; otherLanguages: number } {
  const held = (isEnglish: boolean): number =>
    sharesOf(verdicts.filter(({ need }) => (need.language === "en") === isEnglish)).held;
  return { english: held(true), otherLanguages: held(false) };
}

function missesIn(verdicts: readonly Verdict[]): NonNullable<Retention["missed"]> {
  return [...Map.groupBy(verdicts, ({ need }) => need.label)].flatMap(([label, group]) => {
    const misses = group.filter(({ isHeld }) => !isHeld);
    return misses[0] ? { label, times: misses.length, of: group.length, first: misses[0].place } : [];
  });
}

function describe(figures: readonly Retention[]): string[] {
  const tables = Map.groupBy(
    figures,
    ({ kind, source, window }) => `### ${HEADINGS[kind]}, in the ${source} at ${figure(window)}`,
  );
  return [...tables].flatMap(([heading, rows]) => [
    heading,
    rows[0]?.half ? statementTable(rows) : requestTable(rows),
  ]);
}

function statementTable(figures: readonly Retention[]): string {
  const rows = figures.map(({ policy, half = "", count, held, english, otherLanguages, unsent }) => [
    policy,
    half,
    count,
    ...[held, english, otherLanguages, unsent].map((share) => percent(share ?? Number.NaN)),
  ]);
  return table(["Policy", "Half", "Statements", "Held", "English", "Other languages", "Unsent"], rows, 2);
}

function requestTable(figures: readonly Retention[]): string {
  const rows = figures.map(({ policy, count, held, unsent }) => [
    policy,
    count,
    percent(held),
    percent(unsent),
  ]);
  return table(["Policy", "Requests", "Held", "Unsent"], rows);
}
