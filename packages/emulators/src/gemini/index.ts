import { createPromptCache } from "../prompt/cache.ts";
import type { Call, Reply, Route, Service } from "../server/contract.ts";
import { serve } from "../server/serve.ts";
import { createStore } from "../server/state.ts";
import type { Emulator, EmulatorOptions } from "../types.ts";
import { contentWire, interactionsWire } from "./errors.ts";
import { countContent, generateContent } from "./generate-content.ts";
import { createInteraction, type State } from "./interactions.ts";

/** Vertex AI puts a project and a publisher between the version and the model. */
const modelPath = (method: string): RegExp =>
  new RegExp(`^/v1\\w*/(?:.+/)?models/(?<model>[^/:]+)${method}$`);

function describeModel({ model, window }: Call): Reply {
  return {
    body: {
      name: `models/${model}`,
      displayName: model,
      inputTokenLimit: window,
      outputTokenLimit: Math.min(65_536, Math.ceil(window / 4)),
      supportedGenerationMethods: ["generateContent", "countTokens"],
      thinking: true,
    },
  };
}

/** Starts a stand-in for Gemini's generateContent and Interactions APIs. */
export function startGemini(options: EmulatorOptions = {}): Promise<Emulator> {
  const state: State = { cache: createPromptCache(), interactions: createStore() };
  const post = (
    path: RegExp,
    endpoint: Route["endpoint"],
    handle: Route["handle"],
    wire = contentWire,
  ): Route => ({
    method: "POST",
    path,
    endpoint,
    wire,
    handle,
  });
  const service: Service = {
    basePath: "",
    maxBytes: 100 * 2 ** 20,
    forget: () => state.interactions.clear(),
    routes: [
      post(modelPath(":(?:g|(?<stream>streamG))enerateContent"), "generate", (call) =>
        generateContent(call, state.cache),
      ),
      post(modelPath(":countTokens"), "count", countContent),
      post(/^\/v1\w*\/interactions$/, "generate", (call) => createInteraction(call, state), interactionsWire),
      { method: "GET", path: modelPath(""), endpoint: "models", wire: contentWire, handle: describeModel },
    ],
  };
  return serve(service, options);
}
