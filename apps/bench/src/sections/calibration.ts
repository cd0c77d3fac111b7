import { existsSync } from "node:fs";
import { join } from "node:path";
import { createCompactor } from "@contextfold/core";
import { countingProvider } from "../policies/contextfold.ts";
import { percent, table } from "../report/markdown.ts";
import { objectIn } from "../support/json.ts";
import { median, percentile } from "../support/statistics.ts";
import { FORMATS } from "../transcripts/formats/index.ts";
import { readJson } from "../transcripts/load.ts";
import { itemsOf, type Transcript } from "../transcripts/transcript.ts";
import type { Finding, Setting } from "./section.ts";

const TITLE = "Predicting the size";
const METHOD =
  "`report.tokens` against the provider's recorded count, for each request after a conversation's first.";

/** The provider's count of the items before `messageIndex`. */
interface UsagePoint {
  messageIndex: number;
  inputTokens: number;
}

export async function measureCalibration(setting: Setting): Promise<Finding> {
  const errors = new Map(FORMATS.map(({ name }) => [name, [] as number[]]));
  for (const transcript of setting.transcripts)
    errors
      .get(transcript.format.name)
      ?.push(...(await predictionErrors(transcript, usageOf(transcript, setting))));
  errors.set("all", [...errors.values()].flat());

  const figures = [...errors]
    .filter(([, own]) => own.length > 0)
    .map(([format, own]) => ({
      format,
      requests: own.length,
      within5Percent: own.filter((error) => error <= 0.05).length / own.length,
      medianError: median(own),
      largestError: percentile(own, 1),
    }));
  if (figures.length === 0)
    return { title: TITLE, blocks: ["Skipped: no transcript has a `NAME.usage.json` beside it."], figures };

  const rows = figures.map(({ format, requests, within5Percent, medianError, largestError }) => [
    format,
    requests,
    ...[within5Percent, medianError, largestError].map(percent),
  ]);
  const head = ["Format", "Requests", "Within 5%", "Median error", "Largest error"];
  return { title: TITLE, blocks: [METHOD, table(head, rows)], figures };
}

function usageOf({ name }: Transcript, { folder, warn }: Setting): UsagePoint[] {
  const file = `${name}.usage.json`;
  if (!folder || !existsSync(join(folder, file))) return [];
  try {
    const points = readJson(join(folder, file));
    if (Array.isArray(points) && points.every(isUsagePoint)) return points;
    throw new Error("it is not a list of { messageIndex, inputTokens }");
  } catch (error) {
    warn(`Skipped ${file}: ${(error as Error).message}`);
    return [];
  }
}

function isUsagePoint(point: unknown): point is UsagePoint {
  const { messageIndex, inputTokens } = objectIn(point);
  return Number.isInteger(messageIndex) && typeof inputTokens === "number" && inputTokens > 0;
}

async function predictionErrors(
  { format, body }: Transcript,
  points: readonly UsagePoint[],
): Promise<number[]> {
  const compactor = createCompactor({ provider: countingProvider(format), threshold: false });
  const items = itemsOf(format, body);
  const errors: number[] = [];
  for (const { messageIndex, inputTokens } of points) {
    const prepared = await compactor.prepare({ ...body, [format.list]: items.slice(0, messageIndex) });
    errors.push(Math.abs(prepared.report.tokens / inputTokens - 1));
    compactor.observe(prepared, { reply: inputTokens });
  }
  return errors.slice(1);
}
