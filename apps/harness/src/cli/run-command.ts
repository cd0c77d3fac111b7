import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Budget } from "../lab/budget.ts";
import { messageOf } from "../lab/verdicts.ts";
import { printable } from "../report/escape.ts";
import { toJunit } from "../report/junit.ts";
import { toMarkdown } from "../report/markdown.ts";
import { toTerminal } from "../report/terminal.ts";
import { type Result, runScenario } from "../run.ts";
import type { Scenario } from "../scenarios/scenario.ts";
import type { Target } from "../targets/target.ts";
import { DEFAULT_CAP, type Flags } from "./flags.ts";
import { type Io, UsageError } from "./io.ts";
import { type Plan, plan } from "./plan.ts";
import { selectScenarios, selectTargets } from "./select.ts";

const grouped = (tokens: number): string => tokens.toLocaleString("en-US");

/** Resolves to whether nothing failed. */
export async function run(flags: Flags, io: Io): Promise<boolean> {
  const targets = selectTargets(flags, io.env);
  const scenarios = selectScenarios(flags);
  const budget = new Budget(flags.maxTokens ?? (flags.live ? DEFAULT_CAP : Infinity));
  if (flags.live || flags.dryRun) {
    const plans: Plan[] = [];
    for (const target of targets) plans.push(await plan(target, scenarios, flags));
    showPlans(plans, budget.cap, flags, io);
    if (flags.dryRun) return true;
  }
  // A path that cannot be written is better found before the tokens are spent.
  await writeReports([], flags);

  const results: Result[] = [];
  for (const target of targets) results.push(...(await runTarget(target, scenarios, { budget, flags, io })));
  const hasColour = Boolean(io.stdout.isTTY) && !io.env.NO_COLOR;
  io.stdout.write(flags.json ? toJson({ results }) : toTerminal(results, hasColour));
  if (flags.live)
    io.stderr.write(`Used ${grouped(budget.spent)} of at most ${grouped(budget.cap)} tokens.\n`);
  await writeReports(results, flags);
  return results.every(({ status }) => status !== "fail");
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
  if (tokens > cap && !dryRun)
    throw new UsageError(
      "The plan is above the cap. Raise --max-tokens, or choose fewer targets or scenarios.",
    );
}

async function runTarget(
  target: Target,
  scenarios: readonly Scenario[],
  { budget, flags, io: { stderr } }: { budget: Budget; flags: Flags; io: Io },
): Promise<Result[]> {
  const results: Result[] = [];
  if (!stderr.isTTY) stderr.write(`${target.name} `);
  for (const scenario of scenarios) {
    if (stderr.isTTY)
      stderr.write(`\r\x1b[K${target.name} ${results.length + 1}/${scenarios.length} ${scenario.name}`);
    const result = await runScenario(target, scenario, { budget, provokesOverflow: flags.provokeOverflow });
    results.push(result);
    if (!stderr.isTTY) stderr.write({ pass: ".", fail: "F", skip: "s" }[result.status]);
  }
  stderr.write(stderr.isTTY ? "\r\x1b[K" : "\n");
  return results;
}

async function writeReports(results: readonly Result[], { junit, markdown }: Flags): Promise<void> {
  for (const [path, render] of [
    [junit, toJunit],
    [markdown, toMarkdown],
  ] as const) {
    if (path === undefined) continue;
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, render(results));
    } catch (error) {
      throw new UsageError(`Cannot write ${path}: ${messageOf(error)}`);
    }
  }
}

/** Controls occur only within the strings, where an escape means the same. */
function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2).split("\n").map(printable).join("\n")}\n`;
}
