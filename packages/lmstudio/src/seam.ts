import { CompactionError } from "@contextfold/core";
import { valueAt } from "@contextfold/core/adapter";
import type { ChatHistoryData, KVConfig, LLMDynamicHandle, LLMToolUseSetting } from "@lmstudio/sdk";

// All that is used of the SDK's internals. Each prediction, of `respond` or of a round of `act`, opens one
// channel on the handle's port, and reads the reply from it as packets.

export interface Port {
  createChannel(endpoint: string, prediction: Prediction, receive: Receive, options?: unknown): Channel;
}

export interface Prediction {
  history: ChatHistoryData;
  predictionConfigStack: { layers: { config: KVConfig }[] };
}

export interface Channel {
  send(packet: { type: "cancel" }): void;
  onError: { subscribeOnce(listener: (error: unknown) => void): void };
}

export type Packet = { type: string } & Record<string, unknown>;
export type Receive = (packet: Packet) => void;

const TOOLS = "llm.prediction.tools";
const MAX_TOKENS = "llm.prediction.maxPredictedTokens";

/** The same model, reached through another port. */
export function withPort(model: LLMDynamicHandle, port: Port): LLMDynamicHandle {
  return Object.create(model, { port: { value: port } });
}

/** Throws unless the SDK works as described above. Nothing is sent to find that out. */
export function portOf(model: LLMDynamicHandle): Port {
  const port = valueAt(model, "port");
  let isKnown = false;
  if (typeof valueAt(port, "createChannel") === "function" && typeof model.respond === "function") {
    const probe: Port = {
      createChannel(endpoint, prediction) {
        isKnown =
          endpoint === "predict" &&
          Array.isArray(valueAt(prediction, "history", "messages")) &&
          Array.isArray(valueAt(prediction, "predictionConfigStack", "layers")) &&
          toolsOffered(prediction)?.type === "toolArray";
        return { send() {}, onError: { subscribeOnce() {} } };
      },
    };
    withPort(model, probe).respond("", { rawTools: { type: "toolArray" } });
  }
  if (isKnown) return port as Port;
  throw new CompactionError(
    "invalid-option",
    'withCompaction() cannot hook into this model. It takes a model handle of "@lmstudio/sdk", in a version ' +
      "within the adapter's peer range. For anything else, use createCompactor() with lmstudio(model).",
  );
}

export function toolsOffered({ predictionConfigStack }: Prediction): LLMToolUseSetting | undefined {
  const fields = predictionConfigStack.layers.flatMap(({ config }) => config.fields);
  return fields.findLast(({ key }) => key === TOOLS)?.value;
}

export function withMaxTokens(prediction: Prediction, tokens: number): Prediction {
  const value = { checked: true, value: tokens };
  const layers = prediction.predictionConfigStack.layers.map((layer) => ({
    ...layer,
    config: {
      fields: layer.config.fields.map((field) => (field.key === MAX_TOKENS ? { ...field, value } : field)),
    },
  }));
  return { ...prediction, predictionConfigStack: { layers } };
}

/** Imitates the server's last packet, for a prediction that was cancelled before it reached the server. */
export async function cancelledPacket(model: LLMDynamicHandle): Promise<Packet> {
  return {
    type: "success",
    stats: { stopReason: "userStopped" },
    modelInfo: await model.getModelInfo(),
    loadModelConfig: { fields: [] },
    predictionConfig: { fields: [] },
  };
}
