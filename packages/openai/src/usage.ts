import { asCount, type Usage, usageOf, valueAt } from "@contextfold/core/adapter";

/** Both APIs include cached tokens in their count of the input. */
export function usage(reply: unknown): Usage | undefined {
  const count = (chat: string, responses: string): unknown =>
    valueAt(reply, "usage", chat) ?? valueAt(reply, "usage", responses);
  const choices = valueAt(reply, "choices");
  const isCutOff = Array.isArray(choices)
    ? valueAt(choices[0], "finish_reason") === "length"
    : valueAt(reply, "incomplete_details", "reason") === "max_output_tokens";
  const inputTokens = count("prompt_tokens", "input_tokens");
  // Some servers count reasoning apart from the rest of the output.
  const outputs = [
    count("completion_tokens", "output_tokens"),
    valueAt(count("completion_tokens_details", "output_tokens_details"), "reasoning_tokens"),
    Number(valueAt(reply, "usage", "total_tokens")) - Number(inputTokens),
  ];
  return usageOf(inputTokens, {
    isCutOff,
    outputTokens: Math.max(...outputs.flatMap((tokens) => asCount(tokens) ?? [])),
  });
}
