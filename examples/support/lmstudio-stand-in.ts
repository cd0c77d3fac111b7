import { type ChatHistoryData, type LLMDynamicHandle, LMStudioClient } from "@lmstudio/sdk";
import { nextMove } from "./scripted-model.ts";
import { WINDOW } from "./task.ts";

// LM Studio has no emulator, so this answers the SDK in place of its connection. It checks nothing.

const textOf = ({ content }: ChatHistoryData["messages"][number]): string =>
  content.map((part) => (part.type === "text" ? part.text : JSON.stringify(part))).join("");

const modelInfo = { type: "llm", modelKey: "stand-in", contextLength: WINDOW };

const calls: Record<string, (given: { history: ChatHistoryData; inputString: string }) => object> = {
  getModelInfo: () => modelInfo,
  applyPromptTemplate: ({ history }) => ({ formatted: history.messages.map(textOf).join("\n") }),
  countTokens: ({ inputString }) => ({ tokenCount: Math.ceil(inputString.length / 4) }),
};

function predict({ messages }: ChatHistoryData, emit: (message: object) => void): void {
  const newest = messages.map(textOf).at(-1) ?? "";
  const move = newest.includes("<summary-input>") ? { text: "The logbook is being read." } : nextMove(newest);
  if (move.text)
    emit({ type: "fragment", fragment: { content: move.text, reasoningType: "none", tokensCount: 1 } });
  for (const { name, input } of move.calls ?? []) {
    emit({ type: "toolCallGenerationStart" });
    emit({ type: "toolCallGenerationEnd", toolCallRequest: { type: "function", name, arguments: input } });
  }
  const stats = { stopReason: move.calls ? "toolCalls" : "eosFound" };
  emit({
    type: "success",
    stats,
    modelInfo,
    loadModelConfig: { fields: [] },
    predictionConfig: { fields: [] },
  });
}

export function standInModel(): LLMDynamicHandle {
  const llmPort = {
    callRpc: async (name: string, given: never) => calls[name]?.(given),
    createChannel(
      _endpoint: string,
      { history }: { history: ChatHistoryData },
      emit: (message: object) => void,
    ) {
      queueMicrotask(() => predict(history, emit));
      return { send() {}, onError: { subscribeOnce() {} } };
    },
  };
  const others = ["embedding", "system", "diagnostics", "retrieval", "files", "repository", "plugins"];
  const ports: object = {
    llmPort,
    ...Object.fromEntries(others.map((name) => [`${name}Port`, {}])),
    disableConnection: true,
  };
  return new LMStudioClient(ports).llm.createDynamicHandle(modelInfo.modelKey);
}
