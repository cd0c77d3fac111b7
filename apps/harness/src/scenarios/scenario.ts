import type { Compaction } from "@contextfold/core";
import type { Conversation } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { check, Failure, messageOf, skip } from "../lab/verdicts.ts";
import type { Interceptor } from "../lab/wiretap.ts";

export interface Scenario {
  name: string;
  /** What it shows, in a few words. */
  claim: string;
  run(lab: Lab): Promise<void>;
}

export function needSummarizer(lab: Lab): void {
  if (!lab.provider.summarize) skip("the adapter has no summarizer");
}

/** The compaction of a step, which has to have been a cut by this strategy. */
export function expectCut(
  { compaction }: { compaction: Compaction | undefined },
  strategy: string,
): Compaction {
  const reasons = compaction?.fallbacks.map(({ reason }) => ` ${reason}`).join("") ?? "";
  const actual = compaction?.strategy ? `${compaction.strategy} made it.${reasons}` : "there was none";
  check(compaction?.strategy === strategy, `a cut by ${strategy}`, actual.replace(/\.$/, ""));
  return compaction;
}

export function expectCuts(chat: Conversation, least: number): void {
  const cuts = chat.session.compactions.filter(({ steps }) => steps.includes("cut")).length;
  check(cuts >= least, `at least ${least} cut(s)`, `there were ${cuts}`);
}

/** Answers the calls of one kind with an error, in a shape that every SDK reads. */
export function refusing(kind: string, status: number, message: string): Interceptor {
  const error = { type: "api_error", code: status, message };
  return (call) => (call.kind === kind ? Response.json({ type: "error", error }, { status }) : undefined);
}

/** Statuses that say nothing about what a server can do, and so must not turn into a skip. */
const INCONCLUSIVE = [0, 200, 401, 403, 429, 502, 503, 529];

/** Awaits a probe. Resolves to `undefined` if the server refuses what it asks for. */
export async function attempt<Value>(lab: Lab, work: Promise<Value>): Promise<Value | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (!INCONCLUSIVE.includes(lab.wire.calls.at(-1)?.status ?? 0)) return undefined;
    throw new Failure("the bare SDK to get an answer", `it threw: ${messageOf(error)}`);
  }
}
