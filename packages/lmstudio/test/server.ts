import { LMStudioClient, rawFunctionTool } from "@lmstudio/sdk";
import { get_encoding } from "tiktoken";

const encoding = get_encoding("o200k_base");
const counts = new Map();

/** Special tokens part a prompt, so each message is counted only once. */
export function countTokens(prompt) {
  let tokens = 0;
  for (const piece of prompt.split("<|im_start|>")) {
    if (!counts.has(piece)) counts.set(piece, encoding.encode_ordinary(piece).length + 1);
    tokens += counts.get(piece);
  }
  return tokens;
}

function render(part) {
  if (part.type === "text") return part.text;
  if (part.type === "file") return "<image>";
  if (part.type === "toolCallResult") return `<tool_response>${part.content}</tool_response>`;
  return `<tool_call>${JSON.stringify(part.toolCallRequest)}</tool_call>`;
}

/** ChatML. Like the templates of several model families, it refuses two user messages in a row. */
export function template(messages, tools) {
  if (messages.some(({ role }, index) => role === "user" && messages[index - 1]?.role === "user"))
    throw new Error("Conversation roles must alternate user/assistant/user/assistant/...");
  const turns = messages.map(({ role, content }) => `${role}\n${content.map(render).join("")}`);
  if (tools?.length) turns.unshift(`system\n<tools>${JSON.stringify(tools)}</tools>`);
  return `${turns.map((turn) => `<|im_start|>${turn}<|im_end|>\n`).join("")}<|im_start|>assistant\n`;
}

export function expectPaired(messages) {
  let open = [];
  for (const { role, content } of messages) {
    if (role !== "tool" && open.length > 0) throw new Error("A call has no result");
    if (role !== "tool") open = content.flatMap((part) => part.toolCallRequest ?? []);
    for (const { toolCallId } of role === "tool" ? content : []) {
      const index = open.findIndex(({ id }) => id === toolCallId);
      if (index < 0) throw new Error("A result has no call");
      open.splice(index, 1);
    }
  }
}

export const SUMMARY = "The user is having files read, one after another.";

/**
 * The SDK's real handle, on a port that stands in for the server. No socket is opened.
 * `answer` and `summarize` return `{ text, reasoning, call, hangs, error }`.
 */
export function loadModel({
  window = 4096,
  counts = true,
  tellsWindow = true,
  throwsOnOverflow = false,
  answer = () => ({ text: "Hello there, friend." }),
  summarize = () => ({ reasoning: "Let me ponder.", text: SUMMARY }),
} = {}) {
  const server = { window, predictions: [], summaries: [], truncations: 0, cancels: 0 };
  const info = () => ({
    type: "llm",
    modelKey: "tiny",
    contextLength: server.window,
    maxContextLength: 262_144,
  });

  const rpc = {
    getModelInfo: info,
    getLoadConfig() {
      if (!tellsWindow) throw new Error("No model is loaded");
      return { fields: [{ key: "llm.load.contextLength", value: server.window }] };
    },
    applyPromptTemplate: ({ history, opts }) => ({
      formatted: template(history.messages, opts.toolDefinitions),
    }),
    countTokens({ inputString }) {
      if (!counts) throw new Error("This engine cannot count");
      return { tokenCount: countTokens(inputString) };
    },
  };

  async function predict({ history: { messages }, predictionConfigStack }, emit, cancelled) {
    const fields = predictionConfigStack.layers.flatMap(({ config }) => config.fields);
    const config = Object.fromEntries(
      fields.map(({ key, value }) => [key.replace("llm.prediction.", ""), value]),
    );
    expectPaired(messages);
    const sizeOf = (list) => countTokens(template(list, config.tools?.tools));
    let tokens = sizeOf(messages);
    const isSummary = messages.length === 1 && messages[0].content[0].text?.includes("<summary-input>");
    const seen = { messages, config, tokens, text: JSON.stringify(messages) };
    server[isSummary ? "summaries" : "predictions"].push(seen);

    const stops = config.contextOverflowPolicy === "stopAtLimit";
    if (tokens >= server.window && !stops) {
      server.truncations++;
      tokens = server.window - 100;
    }
    let predicted = 0;
    const end = (stopReason) =>
      emit({
        type: "success",
        stats: { stopReason, promptTokensCount: tokens, predictedTokensCount: predicted },
        modelInfo: info(),
        loadModelConfig: { fields: [] },
        predictionConfig: { fields },
      });
    if (tokens >= server.window && throwsOnOverflow) {
      throw new Error(
        `Trying to keep the first ${tokens} tokens when context the overflows. However, the model is loaded ` +
          `with context length of only ${server.window} tokens, which is not enough.`,
      );
    }
    if (tokens >= server.window) return end("contextLengthReached");

    emit({ type: "promptProcessingProgress", progress: 1 });
    const { text = "", reasoning, call, hangs, error } = (isSummary ? summarize : answer)(seen);
    const pieces = text.match(/\S+\s*/g)?.map((word) => [word, "none"]) ?? [];
    if (reasoning) pieces.unshift([reasoning, "reasoning"]);
    for (const [content, reasoningType] of pieces) {
      if (stops && tokens + predicted >= server.window) return end("contextLengthReached");
      predicted++;
      emit({ type: "fragment", fragment: { content, reasoningType, tokensCount: 1, isStructural: false } });
      await null;
    }
    if (error) throw error;
    if (hangs) return cancelled.then(() => end("userStopped"));
    if (!call) return end("eosFound");
    emit({ type: "toolCallGenerationStart" });
    emit({ type: "toolCallGenerationEnd", toolCallRequest: { type: "function", ...call } });
    end("toolCalls");
  }

  const llmPort = {
    callRpc: async (name, parameters) => rpc[name](parameters),
    createChannel(_endpoint, prediction, emit) {
      const cancelled = Promise.withResolvers();
      const done = Promise.resolve().then(() => predict(prediction, emit, cancelled.promise));
      return {
        send() {
          server.cancels++;
          cancelled.resolve();
        },
        onError: { subscribeOnce: (listener) => done.catch(listener) },
      };
    },
  };
  const others = ["embedding", "system", "diagnostics", "retrieval", "files", "repository", "plugins"];
  const client = new LMStudioClient({
    disableConnection: true,
    llmPort,
    ...Object.fromEntries(others.map((name) => [`${name}Port`, {}])),
  });
  return { server, client, model: client.llm.createDynamicHandle("tiny") };
}

/** Plain messages, about 110 tokens a turn, that end with a question. */
export function chatOf(turns) {
  return [
    { role: "system", content: "Be brief." },
    ...Array.from({ length: turns }, (_, turn) => [
      { role: "user", content: `Question ${turn}?` },
      { role: "assistant", content: `Answer ${turn}. ${"It is a long story. ".repeat(15)}` },
    ]).flat(),
    { role: "user", content: "And the last question?" },
  ];
}

export const read = rawFunctionTool({
  name: "read",
  description: "Reads a file.",
  parametersJsonSchema: { type: "object", properties: { path: { type: "string" } } },
  implementation: ({ path }) => `${path}: ${"a line of the file\n".repeat(8)}`,
});
