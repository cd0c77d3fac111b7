import { inputText } from "@contextfold/core/adapter";
import type { Content } from "@google/genai";
import { type Connection, sideCall } from "./connection.ts";

/**
 * Counts contents with what else the model reads. The SDK refuses to count a system instruction or tools on the
 * Developer API, so they go as the text of a first turn.
 */
export async function countTokens(
  { client, route }: Connection,
  {
    model,
    preamble,
    contents,
  }: { model: string; preamble: readonly unknown[]; contents: readonly Content[] },
  signal: AbortSignal | undefined,
): Promise<number> {
  const parts = preamble.flatMap((value) => (value ? [{ text: inputText(value) }] : []));
  const { totalTokens } = await client.models.countTokens({
    model,
    contents: [...(parts.length > 0 ? [{ role: "user", parts }] : []), ...contents],
    config: { httpOptions: sideCall(route), ...(signal && { abortSignal: signal }) },
  });
  if (totalTokens === undefined) throw new Error("The reply to countTokens has no count.");
  return totalTokens;
}
