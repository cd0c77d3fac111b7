import type { Json } from "../json.ts";
import { createPromptCache } from "../prompt/cache.ts";
import type { Call, Route, Service } from "../server/contract.ts";
import { windowOf } from "../server/options.ts";
import { serve } from "../server/serve.ts";
import { createStore } from "../server/state.ts";
import type { Emulator, OpenAIOptions } from "../types.ts";
import { createCompletion } from "./chat/completions.ts";
import { chatWire, responsesWire } from "./errors.ts";
import { compactResponse, countResponse, createResponse } from "./responses/responses.ts";
import type { State } from "./state.ts";

const describe = ({ model }: Call): Json => ({ id: model, object: "model", created: 0, owned_by: "system" });

function listed(call: Call, options: OpenAIOptions): Json {
  const id = options.listedModel;
  return id === undefined ? describe(call) : { ...describe(call), id, max_model_len: windowOf(options, id) };
}

/** Starts a stand-in for Chat Completions and the Responses API. Its `url` ends in `/v1`. */
export function startOpenAI(options: OpenAIOptions = {}): Promise<Emulator> {
  const state: State = {
    options,
    cache: createPromptCache(),
    responses: createStore(),
    items: createStore(),
  };
  const post = (
    path: RegExp,
    endpoint: Route["endpoint"],
    handle: (call: Call, state: State) => ReturnType<Route["handle"]>,
    wire = responsesWire,
  ): Route => ({ method: "POST", path, endpoint, wire, handle: (call) => handle(call, state) });
  const models = { method: "GET", endpoint: "models", wire: chatWire } as const;
  const service: Service = {
    basePath: "/v1",
    maxBytes: 50 * 2 ** 20,
    forget() {
      state.responses.clear();
      state.items.clear();
    },
    routes: [
      post(/^\/v1\/responses$/, "generate", createResponse),
      post(/^\/v1\/responses\/compact$/, "compact", compactResponse),
      post(/^\/v1\/responses\/input_tokens$/, "count", countResponse),
      post(/^\/v1\/chat\/completions$/, "generate", createCompletion, chatWire),
      {
        ...models,
        path: /^\/v1\/models$/,
        handle: (call) => ({ body: { object: "list", data: [listed(call, options)] } }),
      },
      { ...models, path: /^\/v1\/models\/(?<model>.+)$/, handle: (call) => ({ body: describe(call) }) },
    ],
  };
  return serve(service, options);
}
