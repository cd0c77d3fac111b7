import { asCount, type Limits, servedWindow, valueAt } from "@contextfold/core/adapter";
import type { Connection } from "./connection.ts";

const LOOKUP_MS = 5000;

export function knownLimits(model: string): Limits | undefined {
  if (/claude-(?:(?:opus|sonnet)-4-[6-9]|[a-z]+-[5-9])(?!\d)/.test(model))
    return { window: 1_000_000, maxOutput: 128_000 };
  return /claude-(?:3|[a-z]+-4)/.test(model) ? { window: 200_000 } : undefined;
}

/** Asks the Models API, then whatever a compatible server tells, and falls back on the table. */
export async function askLimits(
  { client, account }: Connection,
  model: string,
  signal: AbortSignal | undefined,
): Promise<Limits | undefined> {
  const options = { ...account, signal, maxRetries: 0 };
  const ask = (path: string, body?: object): Promise<unknown> =>
    body ? client.post(path, { ...options, body }) : client.get(path, { ...options, timeout: LOOKUP_MS });

  const info = await ask(`/v1/models/${encodeURIComponent(model)}`).catch(() => undefined);
  const window = asCount(valueAt(info, "max_input_tokens"));
  if (window) return { window, maxOutput: asCount(valueAt(info, "max_tokens")) || undefined };
  const served = await servedWindow(model, "/v1/models", ask);
  return served ? { window: served } : knownLimits(model);
}
