import {
  type CallOptions,
  type ClientOptions,
  type CompactOptions,
  type Compactor,
  createCompactor,
  type Prepared,
} from "@contextfold/core";
import { compactorOf, isRecord, markWrapped, sharedOptions, unwrapped } from "@contextfold/core/adapter";
import type { LLMDynamicHandle } from "@lmstudio/sdk";
import { compactingPort, type Route } from "./channel.ts";
import { STOP_AT_LIMIT } from "./connection.ts";
import type { LmStudioRequest } from "./format.ts";
import { lmstudio } from "./provider.ts";
import { portOf, withPort } from "./seam.ts";
import type { LmStudioMessage } from "./spelling.ts";
import { stream } from "./stream.ts";

/** The callbacks that show a reply while it is being written. */
const LIVE_CALLBACK = /^on(?:FirstToken|PredictionFragment|ToolCallRequest)/;

/** A handle of the same model, whose `respond` and `act` keep every chat inside the context window. */
export function withCompaction<Model extends LLMDynamicHandle>(
  handle: Model,
  options: ClientOptions<LmStudioRequest, LmStudioMessage> = {},
): Model {
  const model = unwrapped(handle);
  const route: Route = { model, port: portOf(model), compactor: compactorFor(model, options) };
  const wrapped: Model = Object.create(model);

  wrapped.respond = (chat, given = {}) => {
    let isWatching = hasLiveCallback(given);
    const port = compactingPort(route, given, () => isWatching);
    const prediction = withPort(model, port).respond(chat, { ...given, ...STOP_AT_LIMIT });
    const iterate = prediction[Symbol.asyncIterator].bind(prediction);
    prediction[Symbol.asyncIterator] = () => {
      isWatching = true;
      return iterate();
    };
    return prediction;
  };
  wrapped.act = (chat, tools, given = {}) => {
    const isWatching = hasLiveCallback(given);
    const port = compactingPort(route, given, () => isWatching);
    return withPort(model, port).act(chat, tools, { ...given, ...STOP_AT_LIMIT });
  };

  markWrapped(wrapped, { plain: model, compactorFor: () => route.compactor });
  return wrapped;
}

/** Compacts now. The model's later calls with this history, or one that extends it, send the compacted view. */
export async function compact<Request extends LmStudioRequest>(
  model: LLMDynamicHandle,
  request: Request,
  options?: CompactOptions,
): Promise<Prepared<Request>> {
  return compactorOf(model, request).compact(request, options);
}

/** Answers a call of `recallTool` from the history in `request`. `input` is the call's arguments. */
export async function recall(
  model: LLMDynamicHandle,
  request: LmStudioRequest,
  input: unknown,
  options?: CallOptions,
): Promise<string> {
  return compactorOf(model, request).recall(request, input, options);
}

function compactorFor(
  model: LLMDynamicHandle,
  given: ClientOptions<LmStudioRequest, LmStudioMessage>,
): Compactor<LmStudioRequest> {
  const options = sharedOptions(given);
  const { summary = {}, summarizer } = options;
  // A local model may answer one call at a time, and those left waiting would count as stalled.
  const takesTurns = summarizer === undefined && isRecord(summary);
  return createCompactor({
    ...options,
    ...(takesTurns && { summary: { concurrency: 1, ...summary } }),
    provider: { ...lmstudio(model), stream },
  });
}

function hasLiveCallback(options: object): boolean {
  return Object.entries(options).some(([name, callback]) => callback && LIVE_CALLBACK.test(name));
}
