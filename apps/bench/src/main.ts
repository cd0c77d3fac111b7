import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Flags, readFlags } from "./flags.ts";
import { drawChart } from "./report/chart.ts";
import { environment } from "./report/environment.ts";
import { escapeMarkdown, printable } from "./report/markdown.ts";
import { targetTable } from "./report/targets.ts";
import { SECTIONS } from "./sections/index.ts";
import type { Setting, Target } from "./sections/section.ts";
import { measureSizes } from "./sections/sizes.ts";
import { generatedTranscripts } from "./transcripts/generate.ts";
import { loadTranscripts } from "./transcripts/load.ts";

function warn(message: string): void {
  console.error(printable(message));
}

async function run({
  folder,
  only,
  windows,
  skip,
  byTranscript,
  json,
  chart,
  probes,
  peers,
}: Flags): Promise<void> {
  const transcripts = folder === undefined ? generatedTranscripts() : loadTranscripts(folder, skip, warn);
  if (transcripts.length === 0) throw new Error(`${folder} holds no transcript that can be replayed.`);
  const setting: Setting = {
    folder,
    transcripts,
    windows,
    byTranscript: byTranscript ?? false,
    probes,
    peers: peers && resolve(peers),
    warn,
  };
  // First, so that a path that cannot be written does not waste a whole run.
  if (chart !== undefined) writeFileSync(chart, drawChart(await measureSizes(setting)));

  const print = (...blocks: string[]): void => {
    if (!json) console.log(`${blocks.join("\n\n")}\n`);
  };
  const { hardware, versions } = environment();
  const libraries = Object.entries(versions).map((entry) => entry.join(" "));
  const source = folder === undefined ? "generated" : `from ${escapeMarkdown(folder)}`;
  print(
    "# Measurements",
    `- Hardware: ${hardware}\n- Versions: ${libraries.join(", ")}\n- Transcripts: ${transcripts.length}, ${source}`,
  );

  const sections: Record<string, object[]> = {};
  const targets: Target[] = [];
  for (const [name, load] of Object.entries(SECTIONS)) {
    if (!only.includes(name)) continue;
    const finding = await (await load())(setting);
    print(`## ${finding.title}`, ...finding.blocks);
    sections[name] = finding.figures;
    targets.push(...(finding.targets ?? []));
  }
  if (targets.length > 0) print("## Targets", targetTable(targets));
  if (json) console.log(JSON.stringify({ hardware, versions, folder, sections, targets }, undefined, 2));
}

try {
  await run(readFlags(process.argv));
} catch (error) {
  for (const line of `error: ${(error as Error).message}`.split("\n")) warn(line);
  process.exitCode = 1;
}
