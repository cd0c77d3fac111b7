import { type Usage, usageOf, valueAt } from "@contextfold/core/adapter";

/** Both APIs include cached tokens in their count of the input. */
export function usage(reply: unknown): Usage | undefined {
  const count = (chat: string, responses: string): unknown =>
    valueAt(reply, "usage", chat) ?? valueAt(reply, "usage", responses);
  const choices = valueAt(reply, "choices");
  const isCutOff = Array.isArray(choices)
    ? valueAt(choices[0], "finish_reason") === "length"
    : valueAt(reply, "incomplete_details", "reason") === "max_output_tokens";
  return usageOf(count("prompt_tokens", "input_tokens"), {
    isCutOff,
    outputTokens: count("completion_tokens", "output_tokens"),
  });
}
