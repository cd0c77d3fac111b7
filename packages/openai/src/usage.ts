import { asCount, type Usage, valueAt } from "@contextfold/core/adapter";

/** Both APIs include cached tokens in their count of the input. */
export function usage(reply: unknown): Usage | undefined {
  const inputTokens = asCount(
    valueAt(reply, "usage", "prompt_tokens") ?? valueAt(reply, "usage", "input_tokens"),
  );
  return inputTokens === undefined ? undefined : { inputTokens };
}
