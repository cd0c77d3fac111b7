import { Budget } from "./lab/budget.ts";
import { Lab } from "./lab/lab.ts";
import { Failure, messageOf, Skip, skip } from "./lab/verdicts.ts";
import type { Call } from "./lab/wiretap.ts";
import { redact } from "./report/redact.ts";
import type { Scenario } from "./scenarios/scenario.ts";
import type { Server, Target } from "./targets/target.ts";

export interface Result {
  target: string;
  scenario: string;
  status: "pass" | "fail" | "skip";
  /** Why it was skipped, or how it failed. */
  reason?: string;
  failure?: { expected: string; actual: string; sent?: { path: string; status: number; body: unknown } };
  /** What the server reported for all its requests, or the worst case where it reported nothing. */
  tokens: number;
  milliseconds: number;
  /** The SDK's name and version, as it told the server. */
  sdk?: string;
}

export interface RunOptions {
  budget?: Budget | undefined;
  provokesOverflow?: boolean | undefined;
  timeLimitMs?: number | undefined;
  /** Stops the scenario, which then counts as failed. */
  signal?: AbortSignal | undefined;
}

/** Leaves room for a slow model, and for waiting out rate limits. */
export const TIME_LIMIT_MS: number = 10 * 60 * 1000;

/** Never throws, and the result holds no key. */
export async function runScenario(
  target: Target,
  scenario: Scenario,
  {
    budget = new Budget(),
    provokesOverflow = false,
    timeLimitMs = TIME_LIMIT_MS,
    signal: outer,
  }: RunOptions = {},
): Promise<Result> {
  const start = { time: performance.now(), spent: budget.spent };
  const ended = new AbortController();
  const timeLimit = AbortSignal.timeout(timeLimitMs);
  const signal = AbortSignal.any([ended.signal, timeLimit, ...(outer ? [outer] : [])]);
  let lab: Lab | undefined;
  let verdict: Pick<Result, "status" | "reason" | "failure"> = { status: "pass" };
  try {
    if (budget.isExhausted) throw new Skip("the cap on tokens was reached");
    if (outer?.aborted) throw new Skip("the run was interrupted");
    const reason = target.driver.inapplicable?.[scenario.name];
    if (reason) throw new Skip(reason);
    lab = new Lab(target, await serverFor(target, scenario), {
      seed: scenario.name,
      budget,
      provokesOverflow,
      signal,
    });
    await lab.measure();
    await scenario.run(lab);
  } catch (error) {
    verdict = verdictOf(error, lab?.wire.calls.at(-1));
  } finally {
    ended.abort();
    await lab?.close();
  }
  // A request that was held back may have looked like a failed summary or a missing feature, and been worked around.
  const stop = [
    budget.isExhausted && `the cap of ${budget.cap} tokens was reached`,
    timeLimit.aborted && `it took over ${timeLimitMs / 1000} seconds`,
    outer?.aborted && "the run was interrupted",
  ].find(Boolean);
  if (lab && stop) verdict = verdictOf(new Failure("the scenario to finish", stop), lab.wire.calls.at(-1));

  return redact(lab ? secretsOf(lab) : [], {
    target: target.name,
    scenario: scenario.name,
    ...verdict,
    tokens: budget.spent - start.spent,
    milliseconds: Math.round(performance.now() - start.time),
    ...(lab?.wire.sdk && { sdk: lab.wire.sdk }),
  });
}

function serverFor(target: Target, { emulator }: Scenario): Promise<Server> {
  if (!emulator) return target.open();
  return target.emulate?.(emulator) ?? skip("only an emulator can be set up for this");
}

/** Some gateways take their key as a part of the path. A word there is no key. */
function secretsOf({ server, wire }: Lab): string[] {
  const inPath =
    URL.parse(server.url ?? "")
      ?.pathname.split("/")
      .filter((part) => /\d/.test(part)) ?? [];
  return [server.apiKey, ...wire.secrets, ...inPath];
}

function verdictOf(error: unknown, last: Call | undefined): Pick<Result, "status" | "reason" | "failure"> {
  if (error instanceof Skip) return { status: "skip", reason: error.message };
  const failure =
    error instanceof Failure ? error : new Failure("the call to succeed", `it threw: ${messageOf(error)}`);
  const { expected, actual, call = last } = failure;
  const sent = call && { path: call.path, status: call.status, body: call.body };
  return { status: "fail", reason: failure.message, failure: { expected, actual, ...(sent && { sent }) } };
}
