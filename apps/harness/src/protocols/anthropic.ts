import { valueAt } from "@contextfold/core/adapter";
import { countAt, type Json, listAt, ofType, textOf } from "./json.ts";
import type { Message, Protocol } from "./protocol.ts";

export const anthropicProtocol: Protocol = {
  itemsMember: "messages",

  purposeOf(path, body) {
    if (!path.endsWith("/messages")) return undefined;
    return valueAt(body, "compaction") ? "compact" : "generate";
  },

  read(body) {
    const items = listAt(body, "messages");
    return {
      system: textOf(valueAt(body, "system")),
      items,
      messages: items.map(readMessage),
      maxOutput: countAt(body, "max_tokens"),
    };
  },

  usageIn(value) {
    const totals = valueAt(value, "usage") ?? valueAt(value, "message", "usage");
    // What a compaction cost is only among the iterations.
    const usage = ofType(valueAt(totals, "iterations"), "compaction")[0] ?? totals;
    const uncached = countAt(usage, "input_tokens");
    const cached = countAt(usage, "cache_read_input_tokens");
    const written = countAt(usage, "cache_creation_input_tokens") ?? 0;
    const input = uncached === undefined ? undefined : uncached + written + (cached ?? 0);
    return { input, cached, output: countAt(usage, "output_tokens") };
  },
};

function readMessage({ role, content }: Json): Message {
  return {
    role: role === "assistant" ? role : "user",
    text: textOf(content),
    calls: ofType(content, "tool_use").map(({ id }) => String(id)),
    results: ofType(content, "tool_result").map((block) => ({
      id: String(block.tool_use_id),
      text: textOf(block.content),
    })),
    images: ofType(content, "image").length,
    hasReasoning: ofType(content, "thinking", "redacted_thinking").length > 0,
    isNative: ofType(content, "compaction").length > 0,
  };
}
