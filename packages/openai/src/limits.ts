import { type Limits, servedWindow } from "@contextfold/core/adapter";
import { type Connection, isOfficial } from "./connection.ts";

// The API does not tell a model's limits. The prompt is capped at the window less the largest possible reply.
const TABLE: readonly [RegExp, Limits][] = [
  [/^gpt-6\b/, { window: 1_050_000, maxInput: 922_000, maxOutput: 128_000 }],
  [/^gpt-5\b(?!.*chat)/, { window: 400_000, maxInput: 272_000, maxOutput: 128_000 }],
  [/^gpt-4\.1\b/, { window: 1_047_576, maxOutput: 32_768 }],
  [/^gpt-4o\b/, { window: 128_000, maxOutput: 16_384 }],
  [/^gpt-4-turbo\b/, { window: 128_000, maxOutput: 4096 }],
  [/^gpt-3\.5-turbo(?!-instruct)/, { window: 16_385, maxOutput: 4096 }],
  [/^o[134]\b/, { window: 200_000, maxOutput: 100_000 }],
];

export function knownLimits(model: string): Limits | undefined {
  return TABLE.find(([pattern]) => pattern.test(model.replace(/^ft:/, "")))?.[1];
}

/** A compatible server is asked first: it may serve a small model under a well-known name. */
export async function askLimits(
  { client, account }: Connection,
  model: string,
  signal: AbortSignal | undefined,
): Promise<Limits | undefined> {
  if (isOfficial(client)) return knownLimits(model);
  const listUrl = `${client.baseURL.replace(/\/$/, "")}/models`;
  const window = await servedWindow(client, listUrl, model, { ...account, signal });
  return window ? { window } : knownLimits(model);
}
