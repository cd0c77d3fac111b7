import {
  asCount,
  asString,
  editList,
  expectItem,
  type Format,
  isRecord,
  joinRuns,
  modelFacts,
  parseStructure,
  valueAt,
} from "@contextfold/core/adapter";
import { cacheLifetime, limitMarkers, markCache } from "./markers.ts";
import { pricesOf, tariffOf } from "./media.ts";
import { type Block, blocksOf, describeBlock, isThinking } from "./parts.ts";

export interface AnthropicMessage {
  role: "user" | "assistant" | "system";
  /** A system message may carry settings alone. */
  content?: string | readonly object[] | undefined;
}

/** The members of a Messages request that are read. The SDK's parameter types all fit it. */
export interface AnthropicRequest {
  messages: readonly AnthropicMessage[];
  model?: string | undefined;
  max_tokens?: number | undefined;
  system?: unknown;
  tools?: unknown;
  output_config?: unknown;
  thinking?: unknown;
  thread?: unknown;
  cache_control?: unknown;
}

const ROLES = ["user", "assistant", "system"] as const;
/** A model of another name is taken to have the limit of the current ones. */
const MEDIA_LIMIT = modelFacts("claude-opus-5").mediaLimit;
const SMALLEST_THINKING_BUDGET = 1024;

export const format: Format<AnthropicRequest, AnthropicMessage> = {
  name: "anthropic",
  cacheMarkers: ["cache_control"],

  read(request) {
    if (!Array.isArray(request.messages)) throw new Error("messages must be a list");
    const { forgetsReasoning, allowsEdits, mediaLimit } = modelFacts(request.model);
    const [tools, deferredTools] = splitTools(request.tools);
    // Manual thinking is switched off for a turn that does not open with it.
    const keepsThinking = allowsEdits && valueAt(request.thinking, "type") === "enabled";
    return {
      items: request.messages,
      preamble: [request.system, tools, valueAt(request.output_config, "format")],
      deferredTools,
      model: asString(request.model),
      maxOutput: asCount(request.max_tokens),
      remote: valueAt(request.thread, "type") === "continue",
      resumeToken: resumeTokenOf(request),
      // Only newer models reject thinking after an edited history. It is stripped wherever that does no harm, because
      // the caller may switch models.
      bindsReasoning: !keepsThinking,
      needsOpeningReasoning: keepsThinking,
      forgetsReasoning,
      mediaLimit: mediaLimit ?? MEDIA_LIMIT,
      tariff: tariffOf(request.model),
    };
  },

  write: (request, messages) => ({ ...request, messages }),

  limitOutput(request, tokens) {
    const { thinking, ...rest } = request;
    if (!isRecord(thinking) || (asCount(thinking.budget_tokens) ?? 0) < tokens)
      return { ...request, max_tokens: tokens };
    // A thinking budget has to stay below the allowance.
    const budget = Math.floor(0.75 * tokens);
    const lowered = budget >= SMALLEST_THINKING_BUDGET && {
      thinking: { ...thinking, budget_tokens: budget },
    };
    return { ...rest, ...lowered, max_tokens: tokens };
  },

  describe(message, tariff) {
    expectItem(message, "a message", "anthropic");
    const role = ROLES.find((known) => known === message.role);
    if (!role) throw new Error(`role must be one of ${ROLES.join(", ")}`);
    const blocks = blocksOf(role === "system" ? (message.content ?? []) : message.content);
    const prices = pricesOf(tariff);
    return { role, parts: blocks.map((block) => describeBlock(block, prices)) };
  },

  // Callers turn text into a block to put a cache marker on it, and back again.
  canonical: (message) =>
    typeof message.content === "string" ? { ...message, content: blocksOf(message.content) } : message,

  edit: (message, edits) => withBlocks(message, editList(blocksOf(message.content), edits, replaceBlock)),

  message: (role, content) => ({ role, content }),

  result: ({ id }, content) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: id, content }],
  }),

  failedResult: ({ id }, content) => ({
    role: "user",
    content: [{ type: "tool_result", tool_use_id: id, content, is_error: true }],
  }),

  stripReasoning(message) {
    const blocks = blocksOf(message.content);
    return blocks.some(isThinking)
      ? withBlocks(
          message,
          blocks.filter((block) => !isThinking(block)),
        )
      : message;
  },

  arrange(round, mended) {
    const messages = round.filter(({ content }) => content?.length);
    return joinRuns(
      messages,
      ({ role }) => role === "user",
      (run) => {
        // Tool results must come first in the turn after their calls. If they already do, the API joins the
        // messages itself.
        const blocks = run.flatMap(({ content }) => blocksOf(content));
        const content = [...blocks.filter(isResult), ...blocks.filter((block) => !isResult(block))];
        const isInOrder = content.every((block, index) => block === blocks[index]);
        return isInOrder && (!mended || run.length === 1) ? run : [{ ...run.at(-1), role: "user", content }];
      },
    );
  },

  limitMarkers,
  cacheLifetime,
  markCache,

  // A system message has to follow the user, and be followed by the assistant.
  bridge(before, after) {
    if (before.role === "system" && after.role === "user") return "assistant";
    return before.role === "assistant" && after.role === "system" ? "user" : undefined;
  },
};

/** The tools that the model reads from the start, and the deferred ones. */
function splitTools(tools: unknown): [unknown, { name: string }[]] {
  const isDeferred = (tool: unknown): tool is { name: string } => valueAt(tool, "defer_loading") === true;
  return Array.isArray(tools)
    ? [tools.filter((tool) => !isDeferred(tool)), tools.filter(isDeferred)]
    : [tools, []];
}

function resumeTokenOf(request: AnthropicRequest): string | undefined {
  const credit = valueAt(request, "fallback_credit_token");
  return asString(valueAt(request, "resumption", "token") ?? valueAt(credit, "token") ?? credit);
}

function isResult(block: Block): boolean {
  return block.type === "tool_result";
}

function withBlocks(message: AnthropicMessage, content: readonly Block[]): AnthropicMessage | undefined {
  if (content.length > 0) return { ...message, content };
  const { content: _, ...settings } = message;
  return "output_config" in settings ? settings : undefined;
}

function replaceBlock(block: Block, text: string): Block {
  if (block.type === "tool_use") return { ...block, input: parseStructure(text) ?? { input: text } };
  if (block.type === "tool_result" || block.type === "mcp_tool_result") return { ...block, content: text };
  return { type: "text", text, ...(block.cache_control ? { cache_control: block.cache_control } : {}) };
}
