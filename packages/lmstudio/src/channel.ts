import type { Compactor } from "@contextfold/core";
import type { LLMDynamicHandle, LLMPredictionConfigInput } from "@lmstudio/sdk";
import type { LmStudioRequest } from "./format.ts";
import { cancelledPacket, type Packet, type Port, toolsOffered, withMaxTokens } from "./seam.ts";
import { batchesOf } from "./stream.ts";

export interface Route {
  model: LLMDynamicHandle;
  port: Port;
  compactor: Compactor<LmStudioRequest>;
}

/** A port for one call of `respond` or `act`. Its channels open at once, and reach the server once a view is ready. */
export function compactingPort(
  { model, port, compactor }: Route,
  config: LLMPredictionConfigInput,
  isWatching: () => boolean,
): Port {
  return {
    createChannel(endpoint, prediction, receive, options) {
      const controller = new AbortController();
      const { signal } = controller;
      const rawTools = toolsOffered(prediction);
      const request = {
        ...config,
        ...(rawTools && { rawTools }),
        messages: [...prediction.history.messages],
      };

      const transmit = ({ messages, maxTokens }: typeof request): AsyncIterable<Packet[]> => {
        const limited =
          maxTokens && maxTokens !== config.maxTokens ? withMaxTokens(prediction, maxTokens) : prediction;
        const view = { ...limited, history: { messages } };
        return batchesOf(
          (each) => port.createChannel(endpoint, view, each, options),
          { receive, isWatching },
          signal,
        );
      };

      const relay = async (): Promise<void> => {
        let last: Packet | undefined;
        try {
          for await (const batch of await compactor.send(request, transmit, { signal })) {
            for (const packet of batch) {
              if (packet.type === "success") last = packet;
              else receive(packet);
            }
          }
        } catch (error) {
          if (!signal.aborted || error !== signal.reason) throw error;
        }
        // The last packet starts the next round, so it is held until the compactor has learned from this reply.
        receive(last ?? (await cancelledPacket(model)));
      };

      const relayed = relay();
      return {
        send: () => controller.abort(),
        onError: { subscribeOnce: (listener) => void relayed.catch(listener) },
      };
    },
  };
}
