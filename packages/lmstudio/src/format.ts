import { asCount, editList, expectItem, expectRecords, type Format } from "@contextfold/core/adapter";
import type { ChatMessageData, ChatMessagePartData, LLMRespondOpts, LLMTool } from "@lmstudio/sdk";
import { describePart, replacePart } from "./parts.ts";
import { itemsOf, type LmStudioMessage, type Messages, spellLike, toData } from "./spelling.ts";

/** The history and the options of `respond`. A view has its messages in the same form as the history. */
export interface LmStudioRequest extends LLMRespondOpts {
  messages: Messages;
}

const ROLES = ["system", "user", "assistant", "tool"] as const;
const ACKNOWLEDGEMENT = "Understood.";

/** Messages that the compactor wrote. */
const written = new WeakSet<object>();

export function toolsOf({ rawTools }: LmStudioRequest): LLMTool[] | undefined {
  return rawTools?.type === "toolArray" ? rawTools.tools : undefined;
}

/** Requests name no model, since the handle is the model. */
export function formatFor(model: string | undefined): Format<LmStudioRequest, LmStudioMessage> {
  return {
    name: "lmstudio",

    read: (request) => ({
      items: itemsOf(request.messages),
      preamble: [toolsOf(request)],
      model,
      maxOutput: asCount(request.maxTokens),
    }),

    write: (request, items) => ({ ...request, messages: spellLike(request.messages, alternate(items)) }),

    limitOutput: (request, maxTokens) => ({ ...request, maxTokens }),

    describe(message) {
      expectItem(message, "a message", "lmstudio");
      const { role, content } = toData(message);
      if (!ROLES.includes(role)) throw new Error(`role must be one of ${ROLES.join(", ")}`);
      return { role, parts: expectRecords(content, "content").map(describePart) };
    },

    canonical: toData,

    edit(message, edits) {
      const data = toData(message);
      const content = editList<ChatMessagePartData>(data.content, edits, replacePart);
      // An edit keeps each part a kind that the role allows.
      return content.length > 0 ? ({ ...data, content } as ChatMessageData) : undefined;
    },

    message(role, content) {
      const message = { role, content };
      written.add(message);
      return message;
    },

    failedResult: ({ id }, content) => ({
      role: "tool",
      content: [{ type: "toolCallResult", content, ...(id !== undefined && { toolCallId: id }) }],
    }),

    arrange,

    bridge: (before, after) => (before.role === "user" && after.role === "user" ? "assistant" : undefined),
  };
}

/**
 * Results must follow the message with their calls. Ids may repeat or be missing, so a result goes to the
 * earliest unanswered call that fits.
 */
function arrange(round: readonly LmStudioMessage[]): LmStudioMessage[] {
  const callers = new Map<string | undefined, number[]>();
  let latest = 0;
  const groups = Map.groupBy(round, (message, index) => {
    const { role, content } = toData(message);
    if (role === "tool")
      return content.map(({ toolCallId }) => callers.get(toolCallId)?.shift())[0] ?? latest;
    for (const part of content) {
      if (part.type !== "toolCallRequest") continue;
      const id = part.toolCallRequest?.id;
      if (!callers.get(id)?.push(index)) callers.set(id, [index]);
    }
    latest = index;
    return index;
  });
  return [...groups.values()].flat();
}

/** Some prompt templates refuse two user messages in a row, which the record of a cut would otherwise bring about. */
function alternate(items: readonly LmStudioMessage[]): LmStudioMessage[] {
  return items.flatMap((item, index) => {
    const before = items[index - 1];
    const pair = before ? [before, item] : [];
    const clashes =
      pair.some((one) => written.has(one)) && pair.every(({ role = "user" }) => role === "user");
    return clashes ? [{ role: "assistant", content: ACKNOWLEDGEMENT }, item] : [item];
  });
}
