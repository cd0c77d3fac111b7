import { AIMessage, type BaseMessage, type TrimMessagesFields, trimMessages } from "@langchain/core/messages";
import { summarizationMiddleware } from "langchain";
import { messageTokens } from "../judge/tokens.ts";
import { fromLangChain, toLangChain } from "./langchain-messages.ts";
import { carryingOn, type Policy, thresholdOf } from "./policy.ts";

type BeforeModel = (
  state: { messages: BaseMessage[] },
  runtime: { context: object },
) => Promise<{ messages: BaseMessage[] } | undefined>;

const counts = new WeakMap<BaseMessage, number>();

/** The judge's own count. It is cached, since `trimMessages` asks for it once for each message that it drops. */
export function exactCounter(messages: BaseMessage[]): number {
  let tokens = 0;
  for (const message of messages) {
    let count = counts.get(message);
    if (count === undefined) {
      count = messageTokens(fromLangChain(message));
      counts.set(message, count);
    }
    tokens += count;
  }
  return tokens;
}

export const trimming: Policy = trimmingWith("LangChain `trimMessages`", {});

/** As LangChain's reference advises for a valid history. */
export const trimmingToHuman: Policy = trimmingWith('LangChain `trimMessages`, `startOn: "human"`', {
  startOn: "human",
});

function trimmingWith(name: string, options: Pick<TrimMessagesFields, "startOn">): Policy {
  return {
    name,
    isStateless: true,
    start(transcript, window) {
      const recorded = transcript.messages.map(toLangChain);
      const maxTokens = thresholdOf(transcript, window);
      return async ({ messages }) => {
        const view = await trim(recorded.slice(0, messages), { maxTokens, ...options });
        // If even the system prompt is over the limit, the list holds `undefined` in its place.
        return view.filter(Boolean).map(fromLangChain);
      };
    },
  };
}

export function trim(
  messages: BaseMessage[],
  options: Pick<TrimMessagesFields, "maxTokens" | "startOn">,
): Promise<BaseMessage[]> {
  return trimMessages(messages, {
    strategy: "last",
    includeSystem: true,
    tokenCounter: exactCounter,
    ...options,
  });
}

/** Keeps the 20 messages of LangChain's default and examples, or else a share of the window. */
export function summarizing(
  model: { summarize(prompt: string): string | Promise<string> },
  keptShare?: number,
): Policy {
  return {
    name: `LangChain summarization, keeping ${keptShare ? `${100 * keptShare}%` : "20 messages"}`,
    start(transcript, window) {
      const recorded = transcript.messages.map(toLangChain);
      // An agent holds its system prompt outside the state that the middleware sees.
      const start = transcript.messages.findIndex(({ role }) => role !== "system");
      const system = recorded.slice(0, start);
      // The type of these options is `never` under `exactOptionalPropertyTypes`.
      const middleware = summarizationMiddleware({
        // Not one of LangChain's model classes, which send traces if the environment says so.
        model: { invoke: async (prompt: string) => new AIMessage(await model.summarize(prompt)) },
        trigger: { tokens: Math.max(1, thresholdOf(transcript, window) - exactCounter(system)) },
        keep: keptShare ? { tokens: keptShare * window } : { messages: 20 },
        tokenCounter: exactCounter,
      } as never);
      const beforeModel = middleware.beforeModel as unknown as BeforeModel;
      const step = async (messages: BaseMessage[]): Promise<BaseMessage[]> => {
        const update = await beforeModel({ messages }, { context: {} });
        // An update opens with the order to remove all earlier messages.
        return update ? update.messages.filter(({ type }) => type !== "remove") : messages;
      };
      const next = carryingOn(recorded, step, start);
      return async (request) => [...system, ...(await next(request))].map(fromLangChain);
    },
  };
}
