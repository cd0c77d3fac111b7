import { asString, isRecord, recordsIn, valueAt } from "@contextfold/core/adapter";
import {
  type Call,
  type LogReader,
  type Members,
  type Step,
  sumOf,
  textIn,
  timeOf,
  usageOf,
} from "./history.ts";

/** Codex writes these in the user's role, but does not count them as turns. */
const CONTEXT =
  /^\s*(?:# AGENTS\.md|<(?:environment_context|user_instructions|user_shell_command|turn_aborted|skill|subagent_notification)>)/;
const NOT_HISTORY = /^(?:ghost_snapshot|other)$|compaction/;

export const codex: LogReader = {
  agent: "Codex",
  format: "openai-responses",
  recognizes: ([first = {}, second]) =>
    (isRecord(first.payload) &&
      /^(?:session_meta|response_item|turn_context|event_msg)$/.test(asString(first.type) ?? "")) ||
    (isHeader(first) && (second?.record_type === "state" || second?.type === "message")) ||
    (isHeader(first.session) && Array.isArray(first.items)),
  read(entries) {
    const [first = {}] = entries;
    // The first versions wrote one document, and the next ones a header and bare items.
    const steps = stepsIn(isHeader(first.session) ? recordsIn(first.items) : entries);
    const header = first.payload ?? first.session ?? first;
    const text = textIn(valueAt(header, "base_instructions", "text") ?? valueAt(header, "instructions"));
    // In some versions the header repeats the project's rules, which are in the first message too.
    const instructions = textIn(steps[0]?.item.content).includes(text) ? undefined : text;
    const tools = recordsIn(valueAt(header, "dynamic_tools")).map(({ name, description, inputSchema }) => ({
      type: "function",
      name,
      description,
      parameters: inputSchema,
    }));
    const context = entries.findLast(({ type }) => type === "turn_context")?.payload ?? header;
    const settings = { instructions, ...(tools.length > 0 && { tools }) };
    return { steps, settings, namedModel: asString(valueAt(context, "model")) };
  },
};

function isHeader(value: unknown): boolean {
  return isRecord(value) && "id" in value && "timestamp" in value && !("type" in value);
}

function stepsIn(entries: readonly Members[]): Step[] {
  const steps: Step[] = [];
  const turnStarts: number[] = [];
  let model: string | undefined;
  let lastTotal: string | undefined;
  // Older versions write the usage before the items of its reply, and newer ones after them.
  let earlyUsage: Call["usage"];
  let unbilled: Call | undefined;
  let isInReply = false;
  const endRequest = (): void => {
    earlyUsage = unbilled = undefined;
    isInReply = false;
  };

  for (const entry of entries) {
    const payload = isRecord(entry.payload) ? entry.payload : entry;
    const type = asString(payload.type);
    if (entry.type === "turn_context") {
      model = asString(payload.model) ?? model;
      endRequest();
    } else if (entry.type === "compacted") {
      dropSummary(steps, textIn(payload.message));
      endRequest();
    } else if (type === "thread_rolled_back") {
      const [start = steps.length] = turnStarts.splice(
        Math.max(0, turnStarts.length - sumOf(payload, "num_turns")),
      );
      steps.splice(start);
      endRequest();
    } else if (type === "token_count") {
      const usage = billed(valueAt(payload, "info", "last_token_usage"));
      // The event is repeated whenever the rate limits change.
      const total = JSON.stringify(valueAt(payload, "info", "total_token_usage") ?? usage);
      if (!usage || total === lastTotal) continue;
      lastTotal = total;
      const call = unbilled;
      endRequest();
      if (call) call.usage = usage;
      else earlyUsage = usage;
    } else if (type && !NOT_HISTORY.test(type) && (entry.type === "response_item" || payload === entry)) {
      const isReply = payload.role === "assistant" || type === "reasoning" || type.endsWith("_call");
      const call: Call | undefined =
        isReply && !isInReply ? { at: timeOf(entry), usage: earlyUsage, model } : undefined;
      if (call) {
        unbilled = earlyUsage ? undefined : call;
        earlyUsage = undefined;
      }
      if (payload.role === "user" && !CONTEXT.test(textIn(payload.content))) {
        turnStarts.push(steps.length);
        endRequest();
      }
      isInReply = isReply;
      steps.push({ item: payload, call });
    }
  }
  return steps;
}

/** The reply that wrote a summary is logged like any other, just before the compaction that quotes it. */
function dropSummary(steps: Step[], summary: string): void {
  const last = steps.at(-1)?.item;
  const text = last?.role === "assistant" ? textIn(last.content) : "";
  if (text && summary.endsWith(text)) steps.splice(steps.findLastIndex(({ call }) => call));
}

function billed(usage: unknown): Call["usage"] {
  return usageOf({
    inputTokens: sumOf(usage, "input_tokens"),
    outputTokens: sumOf(usage, "output_tokens"),
    cacheReadTokens: sumOf(usage, "cached_input_tokens"),
    cacheWriteTokens: sumOf(usage, "cache_write_input_tokens"),
  });
}
