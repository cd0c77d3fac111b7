import { asString, isRecord, recordsIn } from "@contextfold/core/adapter";
import {
  addUserBlocks,
  blocksIn,
  branchTo,
  type Call,
  type LogReader,
  type Members,
  type Step,
  sumOf,
  textIn,
  timeOf,
  usageOf,
} from "./history.ts";

export const pi: LogReader = {
  agent: "pi",
  format: "anthropic",
  recognizes: ([header]) => header?.type === "session" && typeof header.id === "string",
  read(entries) {
    // Version 1 has no parents, so its path is the order of its lines.
    const path = branchTo(entries, entries.length - 1, "id", ({ parentId }) => parentId);
    const steps: Step[] = [];
    const system: Members[] = [];
    for (const entry of path) {
      const message = entry.type === "message" && isRecord(entry.message) ? entry.message : entry;
      if (message.role === "system") system.push(message);
      else if (message.role === "assistant") {
        const content = contentOf(message);
        if (content.length > 0)
          steps.push({ item: { role: "assistant", content }, call: callOf(message, entry) });
      } else addUserBlocks(steps, userBlocks(message));
    }
    const namedModel = asString(path.findLast(({ modelId }) => modelId)?.modelId);
    return { steps, settings: settingsAfter(system), namedModel };
  },
};

function callOf(message: Members, entry: Members): Call {
  const { usage } = message;
  return {
    at: timeOf(message) ?? timeOf(entry),
    usage: usageOf({
      inputTokens: sumOf(usage, "input", "cacheRead", "cacheWrite"),
      outputTokens: sumOf(usage, "output"),
      cacheReadTokens: sumOf(usage, "cacheRead"),
      cacheWriteTokens: sumOf(usage, "cacheWrite"),
    }),
    model: asString(message.responseModel) ?? asString(message.model),
  };
}

function userBlocks(message: Members): Members[] {
  switch (message.role ?? message.type) {
    case "user":
    case "custom":
    case "hookMessage":
    case "custom_message":
      return contentOf(message);
    case "toolResult": {
      const result = { type: "tool_result", tool_use_id: message.toolCallId, content: contentOf(message) };
      return [message.isError ? { ...result, is_error: true } : result];
    }
    case "bashExecution":
      return message.excludeFromContext
        ? []
        : blocksIn(`$ ${textIn(message.command)}\n${textIn(message.output)}`);
    // Unlike a compaction, this stands for nothing that is on the path.
    case "branch_summary":
      return blocksIn(message.summary);
    default:
      return [];
  }
}

function contentOf({ content, api }: Members): Members[] {
  return blocksIn(content).flatMap((block) => {
    const { type, id, name, thinking, thinkingSignature: signature } = block;
    if (type === "toolCall") return { type: "tool_use", id, name, input: block.arguments ?? {} };
    if (type === "image")
      return { type, source: { type: "base64", media_type: block.mimeType, data: block.data } };
    if (type !== "thinking") return blocksIn(block.text);
    // Anthropic takes thinking only with a signature of its own.
    if (!signature || api !== "anthropic-messages") return blocksIn(thinking);
    return block.redacted ? { type: "redacted_thinking", data: signature } : { type, thinking, signature };
  });
}

/** Each system message changes the prompt and the tools that the earlier ones left. */
function settingsAfter(messages: readonly Members[]): Members {
  const sections = new Map<string, unknown>();
  const tools = new Map<unknown, Members>();
  for (const message of messages) {
    if (isRecord(message.sections))
      for (const [name, text] of Object.entries(message.sections)) sections.set(name, text);
    for (const { name } of recordsIn(message.toolsRemoved)) tools.delete(name);
    for (const { name, description, parameters } of recordsIn(message.toolsAdded))
      tools.set(name, { name, description, input_schema: parameters });
  }
  const texts = [...messages.map(({ content }) => content), ...sections.values()].map(textIn);
  const system = texts.filter(Boolean).join("\n\n");
  return { ...(system && { system }), ...(tools.size > 0 && { tools: [...tools.values()] }) };
}
