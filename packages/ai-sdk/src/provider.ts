import type { Provider } from "@contextfold/core";
import { invalidOption, modelFacts, valueAt } from "@contextfold/core/adapter";
import { classifyError, failure } from "./errors.ts";
import { formatFor } from "./format.ts";
import type { AnyModel, Message, ModelName, Params } from "./sdk-types.ts";
import { stream } from "./stream.ts";
import { type Connection, summarize, summarizesView } from "./summarizer.ts";
import { billed, usage } from "./usage.ts";

export const A_MODEL = 'a language model object, such as gateway("anthropic/claude-haiku-5.5")';

/** The provider for one model's calls, as middleware sees them. It can also summarize for another adapter. */
export function aiSdk(model: AnyModel): Provider<Params, Message> {
  if (!isModel(model)) throw invalidOption("model", model, A_MODEL);
  return connect(model, () => ({ model }));
}

export function connect(name: ModelName, connection: () => Connection): Provider<Params, Message> {
  return {
    format: formatFor(name),
    classifyError,
    failure,
    stream,
    usage,
    billed,
    // The AI SDK does not tell a model's limits.
    limits: (model) => modelFacts(model).limits,
    summarize: (request) => summarize(connection(), request),
    summarizesView,
  };
}

export function isModel(value: unknown): value is AnyModel {
  return typeof valueAt(value, "doStream") === "function" && typeof valueAt(value, "modelId") === "string";
}
