import { isDeepStrictEqual } from "node:util";
import type { Compaction } from "@contextfold/core";
import type { Turn } from "@contextfold/emulators";
import { nameOf } from "../drivers/driver.ts";
import type { Conversation } from "../lab/conversation.ts";
import type { Lab } from "../lab/lab.ts";
import { SYSTEM } from "../lab/material.ts";
import { check, Failure, messageOf, skip } from "../lab/verdicts.ts";
import type { Interceptor } from "../lab/wiretap.ts";
import type { Emulation } from "../targets/target.ts";

export interface Scenario {
  name: string;
  /** What it shows, in a few words. */
  claim: string;
  /** The options of the emulator that it needs. On any other server it is skipped. */
  emulator?: Emulation;
  run(lab: Lab): Promise<void>;
}

const NOT_FOR_THIS_DRIVER = "it is written for other APIs or SDKs";

/** The entry under the driver's name, for what each API and SDK spells in its own way. */
export function forDriver<Entry>(lab: Lab, entries: Readonly<Record<string, Entry>>): Entry {
  return entries[nameOf(lab.driver)] ?? skip(NOT_FOR_THIS_DRIVER);
}

export function needDriver(lab: Lab, ...names: string[]): void {
  if (!names.includes(nameOf(lab.driver))) skip(NOT_FOR_THIS_DRIVER);
}

/** Lets a scripted model tell a summary call from the conversation's own. */
export function isSummary({ system }: Turn): boolean {
  return !system.includes(SYSTEM);
}

export async function needNativeCompaction(lab: Lab): Promise<void> {
  if (!lab.provider.native) skip("the adapter has no native compaction");
  const request = lab.probe().pad(400, 4).say("Go on.").toRequest();
  const probe = lab.driver.compactsNatively?.(lab.client, request);
  if (probe && !(await attempt(lab, probe))) skip("this server or model has no native compaction");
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

/** For a conversation that is under the threshold, whatever the server's counts suggest. */
export function expectLeftAlone({ session: { warnings, compactions } }: Conversation): void {
  check(warnings.length === 0, "no warning", `there was ${warnings[0]}`);
  check(compactions.length === 0, "no compaction", "there was one");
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

/** Where a wrapped client throws, a proxy leaves it to the provider. */
export async function expectForwarded(lab: Lab, chat: Conversation): Promise<void> {
  const request = chat.toRequest();
  await chat.session.call(request, {}).then(undefined, () => {});
  const turns = lab.wire.calls.filter(({ kind }) => kind === "turn");
  const isUnchanged = isDeepStrictEqual(
    turns.map(({ body }) => body),
    [await lab.wireFormOf(request, false)],
  );
  check(isUnchanged, "the request to be forwarded once, unchanged", "it was not");
  check(chat.session.warnings.includes("not-compacted"), "a warning", "there was none");
}
