import { asCount, asString, expectItem, type Format, joinRuns, valueAt } from "@contextfold/core/adapter";
import { makerOf, toolsOf, traitsOf } from "./dialect.ts";
import { editMessage, stripReasoning } from "./edits.ts";
import { CACHE_MARKERS, cacheLifetime, limitMarkers, markCache } from "./markers.ts";
import { PRICES } from "./media.ts";
import { changeHolders, optionOf } from "./metadata.ts";
import { describeParts, partsOf } from "./parts.ts";
import { reuseMessages } from "./reuse.ts";
import type { Message, MessagePart, ModelName, Params } from "./sdk-types.ts";

const ROLES = ["system", "user", "assistant", "tool"];

/** Every model reads the same prompt, so they share checkpoints. Their prices and their rules differ. */
export function formatFor(model: ModelName): Format<Params, Message> {
  const maker = makerOf(model);
  return {
    name: "ai-sdk",
    cacheMarkers: CACHE_MARKERS,

    read(params) {
      if (!Array.isArray(params.prompt)) throw new Error("prompt must be a list of messages");
      const instructions = instructionsOf(params);
      const maxOutput = asCount(params.maxOutputTokens);
      const { seen, deferred } = toolsOf(maker, params);
      return {
        ...traitsOf(maker, model.modelId, params),
        items: reuseMessages(params.prompt.slice(instructions.length)),
        preamble: [
          ...instructions.map(({ content }) => content),
          params.tools && seen,
          valueAt(params.responseFormat, "schema"),
        ],
        deferredTools: deferred,
        model: model.modelId,
        resumeToken: asString(optionOf(params, "continuationToken")),
        maxOutput: maxOutput && maxOutput + thinkingBudget(params),
        remote:
          optionOf(params, "previousResponseId", "conversation", "previousInteractionId") !== undefined ||
          valueAt(optionOf(params, "thread"), "type") === "continue",
      };
    },

    write: (params, items) => ({ ...params, prompt: [...instructionsOf(params), ...items] }),

    limitOutput: (params, tokens) => ({
      ...params,
      maxOutputTokens: Math.max(1, tokens - thinkingBudget(params)),
    }),

    describe(message) {
      expectItem(message, "a message", "ai-sdk");
      if (!ROLES.includes(message.role)) throw new Error(`role must be one of ${ROLES.join(", ")}`);
      return { role: message.role, parts: describeParts(message, PRICES[maker]) };
    },

    canonical: (message) => ({ role: message.role, content: partsOf(message).map(canonicalPart) }),

    edit: editMessage,
    stripReasoning,

    message: (role, text) => ({ role, content: [{ type: "text", text }] }),

    result: ({ id = "", name }, value) => ({
      role: "tool",
      content: [{ type: "tool-result", toolCallId: id, toolName: name, output: { type: "text", value } }],
    }),

    failedResult: ({ id = "", name }, value) => ({
      role: "tool",
      content: [
        { type: "tool-result", toolCallId: id, toolName: name, output: { type: "error-text", value } },
      ],
    }),

    // The SDK hands providers all the results of a turn in one message, and some rely on that.
    arrange: (round, mended) => (mended ? joinNeighbours(round, "tool") : round),

    alternate(params) {
      const prompt = joinNeighbours(joinNeighbours(params.prompt, "user"), "assistant");
      return prompt.length === params.prompt.length ? params : { ...params, prompt };
    },

    bridge({ role: before }, { role: after }) {
      // Gemini requires a user turn before a tool call. Claude requires one before a system message, and an
      // assistant turn after it.
      if (maker === "google") return before === "assistant" && after === "assistant" ? "user" : undefined;
      if (maker !== "anthropic") return undefined;
      if (before === "system" && after === "user") return "assistant";
      return before === "assistant" && after === "system" ? "user" : undefined;
    },

    ...(maker === "anthropic" && { limitMarkers, cacheLifetime, markCache }),
  };
}

/** Leading system messages do not count as items, so their number may change without losing the checkpoint. */
function instructionsOf({ prompt }: Params): Message[] {
  const end = prompt.findIndex((message) => valueAt(message, "role") !== "system");
  return prompt.slice(0, end < 0 ? prompt.length : end);
}

/** Anthropic's provider adds this to the output allowance. */
function thinkingBudget({ providerOptions }: Params): number {
  return asCount(valueAt(providerOptions, "anthropic", "thinking", "budgetTokens")) ?? 0;
}

/**
 * Leaves metadata out of the hash, because callers move cache markers and a UI or database may change the rest.
 * Reasoning and custom parts keep theirs, since it holds their signed or encrypted content.
 */
function canonicalPart(part: MessagePart): unknown {
  if (part.type === "custom" || part.type === "reasoning") return part;
  const bare = changeHolders(part, (holder) => ({ ...holder, providerOptions: undefined }));
  return part.type === "tool-call" ? { ...bare, providerExecuted: part.providerExecuted || undefined } : bare;
}

function joinNeighbours(messages: readonly Message[], role: Message["role"]): Message[] {
  return joinRuns(
    messages,
    (message) => message.role === role,
    (run) => (run.length === 1 ? run : [{ ...run.at(-1), role, content: run.flatMap(partsOf) } as Message]),
  );
}
