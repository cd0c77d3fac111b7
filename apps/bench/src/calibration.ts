import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { anthropic } from "@contextfold/anthropic";
import { createCompactor, type Provider } from "@contextfold/core";
import { gemini } from "@contextfold/google";
import { openaiChat, openaiResponses } from "@contextfold/openai";
import { percentile, rounded } from "./statistics.ts";

/** The provider's count of the items before `messageIndex`. */
interface UsagePoint {
  messageIndex: number;
  inputTokens: number;
}

export async function measureCalibration(data: string): Promise<object[]> {
  const folder = join(data, "transcripts");
  const errors = {
    anthropic: await predictionErrors(folder, anthropic()),
    "openai-chat": await predictionErrors(folder, openaiChat()),
    "openai-responses": await predictionErrors(folder, openaiResponses()),
    gemini: await predictionErrors(folder, gemini()),
  };
  return Object.entries({ ...errors, all: Object.values(errors).flat() }).map(([format, own]) => ({
    format,
    requests: own.length,
    "within 5% (%)": rounded((100 * own.filter((error) => error <= 0.05).length) / own.length),
    "median error (%)": rounded(100 * percentile(own, 0.5)),
    "largest error (%)": rounded(100 * percentile(own, 1)),
  }));
}

async function predictionErrors<Request, Item>(
  folder: string,
  provider: Provider<Request, Item>,
): Promise<number[]> {
  const { format } = provider;
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const errors: number[] = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(`.${format.name}.usage.json`))) {
    const body: Request = JSON.parse(read(file.replace(".usage", "")));
    const points: UsagePoint[] = JSON.parse(read(file));
    // The recordings hold the count alone, not the replies that it came in.
    const usage = (reply: unknown): { inputTokens: number } => ({ inputTokens: Number(reply) });
    const compactor = createCompactor({ provider: { ...provider, usage }, threshold: false });
    for (const [position, { messageIndex, inputTokens }] of points.entries()) {
      const prepared = await compactor.prepare(
        format.write(body, format.read(body).items.slice(0, messageIndex)),
      );
      if (position > 0) errors.push(Math.abs(prepared.report.tokens / inputTokens - 1));
      compactor.observe(prepared, { reply: inputTokens });
    }
  }
  return errors;
}
