import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Budget } from "../lab/budget.ts";
import { messageOf, skip } from "../lab/verdicts.ts";
import { printable } from "../report/escape.ts";
import { toJunit } from "../report/junit.ts";
import { toMarkdown } from "../report/markdown.ts";
import { toTerminal } from "../report/terminal.ts";
import { type Result, runScenario } from "../run.ts";
import { connection } from "../scenarios/connection.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import type { Target } from "../targets/target.ts";
import { DEFAULT_CAP, type Flags } from "./flags.ts";
import { type Io, UsageError } from "./io.ts";
import { type Plan, plan } from "./plan.ts";
import { selectScenarios, selectTargets } from "./select.ts";

const MARKS = { pass: ".", fail: "F", skip: "s" };

const grouped = (tokens: number): string => tokens.toLocaleString("en-US");

/** Resolves to whether nothing failed. */
export async function run(flags: Flags, io: Io): Promise<boolean> {
  const targets = (await selectTargets(flags, io.env)).map((target) => ({ ...target, proxy: flags.proxy }));
  const scenarios = selectScenarios(flags);
  const budget = new Budget(flags.maxTokens ?? (flags.live ? DEFAULT_CAP : Infinity));
  if (flags.live || flags.dryRun) {
    const plans: Plan[] = [];
    for (const target of targets)
      plans.push(await plan(target, [...new Set([connection, ...scenarios])], flags));
    showPlans(plans, budget.cap, flags, io);
    if (flags.dryRun) return true;
  }
  // A path that cannot be written is better found before the tokens are spent.
  await writeReports(undefined, flags);

  const results: Result[] = [];
  for (const target of targets) results.push(...(await runTarget(target, scenarios, { budget, flags, io })));
  const hasColour = Boolean(io.stdout.isTTY) && !io.env.NO_COLOR;
  io.stdout.write(flags.json ? toJson({ results }) : toTerminal(results, hasColour));
  if (flags.live)
    io.stderr.write(`Used ${grouped(budget.spent)} of at most ${grouped(budget.cap)} tokens.\n`);
  await writeReports(results, flags);
  return !io.signal?.aborted && results.every(({ status }) => status !== "fail");
}

function showPlans(plans: readonly Plan[], cap: number, { dryRun, json }: Flags, io: Io): void {
  const tokens = plans.reduce((total, { tokens }) => total + tokens, 0);
  const lines = plans.map(
    (planned) => `  ${planned.target} with ${printable(planned.model)}: ${grouped(planned.tokens)}\n`,
  );
  const capped = Number.isFinite(cap) ? `, with a hard cap of ${grouped(cap)}` : "";
  const text = `Planned tokens, from a rehearsal on the emulators:\n${lines.join("")}About ${grouped(tokens)} in all${capped}.\n`;
  if (dryRun) io.stdout.write(json ? toJson({ results: [], plan: { targets: plans, tokens, cap } }) : text);
  else io.stderr.write(text);
  const needed = tokens + Math.max(...plans.map(({ headroom }) => headroom));
  if (needed <= cap) return;
  const problem = `The plan is above the cap: it needs --max-tokens ${needed}, since a request is booked at its worst case.`;
  if (!dryRun) throw new UsageError(problem);
  io.stderr.write(`${problem}\n`);
}

async function runTarget(
  target: Target,
  scenarios: readonly Scenario[],
  { budget, flags, io: { stderr, signal } }: { budget: Budget; flags: Flags; io: Io },
): Promise<Result[]> {
  const options = {
    budget,
    signal,
    provokesOverflow: flags.provokeOverflow,
    timeLimitMs: flags.timeout && Math.ceil(1000 * flags.timeout),
  };
  const first = await runScenario(target, connection, options);
  const unreachable = (): never => skip("the connection scenario failed");

  const results = first.status === "fail" || scenarios.includes(connection) ? [first] : [];
  if (!stderr.isTTY) stderr.write(`${target.name} ${results.map(({ status }) => MARKS[status]).join("")}`);
  for (const [index, scenario] of scenarios.entries()) {
    if (scenario === connection) continue;
    if (stderr.isTTY)
      stderr.write(`\r\x1b[K${target.name} ${index + 1}/${scenarios.length} ${scenario.name}`);
    const result = await runScenario(
      first.status === "fail" ? { ...target, open: unreachable, emulate: unreachable } : target,
      scenario,
      options,
    );
    results.push(result);
    if (!stderr.isTTY) stderr.write(MARKS[result.status]);
  }
  stderr.write(stderr.isTTY ? "\r\x1b[K" : "\n");
  return results;
}

async function writeReports(
  results: readonly Result[] | undefined,
  { junit, markdown }: Flags,
): Promise<void> {
  for (const [path, render] of [
    [junit, toJunit],
    [markdown, toMarkdown],
  ] as const) {
    if (path === undefined) continue;
    try {
      await mkdir(dirname(path), { recursive: true });
      // Empty until the end, so that a run that is killed leaves nothing that looks like success.
      await writeFile(path, results ? render(results) : "");
    } catch (error) {
      throw new UsageError(`Cannot write ${path}: ${messageOf(error)}`);
    }
  }
}

/** Controls occur only within the strings, where an escape means the same. */
function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2).split("\n").map(printable).join("\n")}\n`;
}
