import {
  asCount,
  asString,
  type BilledUsage,
  billedUsage,
  type Usage,
  usageOf,
  valueAt,
} from "@contextfold/core/adapter";
import { CLIENT_CALLS } from "./responses/parts.ts";

/** Both APIs include cached tokens in their count of the input. */
export function usage(reply: unknown, expected?: number): Usage | undefined {
  if (isSum(reply)) return undefined;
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
  const counts = {
    input: inputTokens,
    cached: valueAt(count("prompt_tokens_details", "input_tokens_details"), "cached_tokens"),
    output: Math.max(...outputs.flatMap((tokens) => asCount(tokens) ?? [])),
    isCutOff,
  };
  return usageOf(counts, expected);
}

/** A server that ran tools or compacted has read several prompts, or one with more than was sent. */
function isSum(reply: unknown): boolean {
  const output = valueAt(reply, "output");
  const toolUses = valueAt(reply, "usage", "server_tool_use");
  return (Array.isArray(output) && output.some(isServerWork)) || Object.values(toolUses ?? {}).some(Boolean);
}

function isServerWork(item: unknown): boolean {
  const type = asString(valueAt(item, "type")) ?? "";
  if (CLIENT_CALLS.has(type) || valueAt(item, "execution") === "client") return false;
  return /_call$|_output$|^compaction$|^mcp_list_tools$/.test(type);
}

export function billed(reply: unknown): BilledUsage | undefined {
  const count = (chat: string, responses: string): unknown =>
    valueAt(reply, "usage", chat) ?? valueAt(reply, "usage", responses);
  const details = count("prompt_tokens_details", "input_tokens_details");
  return billedUsage({
    inputTokens: count("prompt_tokens", "input_tokens"),
    outputTokens: count("completion_tokens", "output_tokens"),
    cacheReadTokens: valueAt(details, "cached_tokens"),
    cacheWriteTokens: valueAt(details, "cache_write_tokens"),
  });
}
