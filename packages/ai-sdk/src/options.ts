import type { ClientOptions, SummarizerOptions } from "@contextfold/core";
import { invalidOption, isRecord, sharedOptions, valueAt } from "@contextfold/core/adapter";
import { A_MODEL, isModel } from "./provider.ts";
import type { AnyModel, Message, Params } from "./sdk-types.ts";

type Options = ClientOptions<Params, Message>;

export interface MiddlewareOptions extends Omit<Options, "summarizer"> {
  /** Who writes summaries. Default: the wrapped model. `params` are settings of `streamText`. */
  summarizer?:
    | Options["summarizer"]
    | AnyModel
    | ({ model: AnyModel } & Pick<SummarizerOptions, "params" | "window">);
}

/** The options that all of a middleware's compactors share, and the model that they name to summarize. Core checks them. */
export function coreOptions(given: MiddlewareOptions): { options: Options; model?: AnyModel } {
  const options = sharedOptions(given as Options);
  const summarizer: unknown = isModel(given.summarizer) ? { model: given.summarizer } : given.summarizer;
  const model = valueAt(summarizer, "model");
  if (isModel(model)) {
    // Another model object may have the same name, but it does not share the conversation's cache.
    const cache =
      options.cache === true || isRecord(options.cache)
        ? { ...Object(options.cache), warmSummary: false }
        : options.cache;
    return {
      options: { ...options, cache, summarizer: { ...Object(summarizer), model: model.modelId } },
      model,
    };
  }

  // A model object cannot be asked for another model, and the SDK would send a bare name to its gateway.
  if (typeof summarizer === "string") throw invalidOption("summarizer", summarizer, A_MODEL);
  if (model !== undefined && !valueAt(summarizer, "provider") && !valueAt(summarizer, "summarize"))
    throw invalidOption("summarizer.model", model, A_MODEL);
  return { options };
}
