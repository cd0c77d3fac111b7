import { asCount, type Limits } from "@contextfold/core/adapter";
import { type Connection, sideCall } from "./connection.ts";

const LOOKUP_MS = 5000;

export function knownLimits(model: string): Limits | undefined {
  const isTextModel =
    /(?:^|\/)gemini-(?:2\.5|[3-9]|pro-latest|flash(?:-lite)?-latest)/.test(model) &&
    !/image|tts|audio|live/.test(model.slice(model.lastIndexOf("/") + 1));
  return isTextModel ? limitsOf(model, 1_048_576, 65_536) : undefined;
}

/** Asks the Models API, and falls back on the table. Vertex AI states no limits. */
export async function askLimits(
  { client, route }: Connection,
  model: string,
  signal: AbortSignal | undefined,
): Promise<Limits | undefined> {
  try {
    const httpOptions = { ...sideCall(route), timeout: LOOKUP_MS };
    const info = await client.models.get({
      model,
      config: { httpOptions, ...(signal && { abortSignal: signal }) },
    });
    const input = asCount(info.inputTokenLimit);
    if (input) return limitsOf(model, input, asCount(info.outputTokenLimit) || undefined);
  } catch {
    signal?.throwIfAborted();
  }
  return knownLimits(model);
}

/**
 * Up to Gemini 3, the reply does not count against the input limit. In later models it does, and that is
 * also the safe assumption for unknown ones.
 */
function limitsOf(model: string, input: number, maxOutput: number | undefined): Limits {
  const isSeparate = /(?:^|\/)gemini-[1-3](?!\d)/.test(model);
  return isSeparate && maxOutput
    ? { window: input + maxOutput, maxInput: input, maxOutput }
    : { window: input, maxOutput };
}
