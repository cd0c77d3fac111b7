import { milliseconds, table } from "../report/markdown.ts";
import { runNode } from "../support/process.ts";
import { median } from "../support/statistics.ts";
import type { Finding } from "./section.ts";

const RUNS = 7;

/** Each package's folder, and the SDK that an application has loaded anyway. */
const PACKAGES: [folder: string, sdk?: string][] = [
  ["core"],
  ["anthropic", "@anthropic-ai/sdk"],
  ["openai", "openai"],
  ["google", "@google/genai"],
  ["lmstudio", "@lmstudio/sdk"],
];

const METHOD = `The time to import core and one built adapter after its SDK; the median of ${RUNS} fresh processes.`;

export async function measureImports(): Promise<Finding> {
  const samples = PACKAGES.map(([folder, sdk]) => ({ folder, sdk, runs: [] as Timing[] }));
  for (let run = 0; run < RUNS; run++)
    for (const { folder, sdk, runs } of samples) runs.push(await timeImport(folder, sdk));

  const figures = samples.map(({ folder, sdk, runs }) => ({
    package: `@contextfold/${folder}`,
    ms: median(runs.map((run) => run.own)),
    sdkMs: sdk ? median(runs.map((run) => run.sdk)) : Number.NaN,
  }));
  const rows = figures.map((row) => [`\`${row.package}\``, milliseconds(row.ms), milliseconds(row.sdkMs)]);
  const slowest = Math.max(...figures.map(({ ms }) => ms));
  return {
    title: "Import time",
    blocks: [METHOD, table(["Package", "With core", "Its SDK"], rows)],
    figures,
    targets: [
      {
        measure: "Importing core and one adapter beyond the SDK, slowest",
        measured: milliseconds(slowest),
        mustReach: "30 ms",
        met: slowest <= 30,
        aim: { text: "10 ms", met: slowest <= 10 },
      },
    ],
  };
}

interface Timing {
  sdk: number;
  own: number;
}

/** Runs in the package's folder, where both its own name and its SDK resolve. */
function timeImport(folder: string, sdk = "node:os"): Promise<Timing> {
  const script = `
    const start = performance.now();
    await import("${sdk}");
    const between = performance.now();
    await Promise.all([import("@contextfold/core"), import("@contextfold/${folder}")]);
    const own = performance.now() - between;
    console.log(JSON.stringify({ sdk: between - start, own }));`;
  const cwd = new URL(`../../../../packages/${folder}/`, import.meta.url);
  return runNode(["--input-type=module", "--eval", script], cwd);
}
