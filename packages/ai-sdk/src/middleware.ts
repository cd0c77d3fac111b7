import type { Compactor, RequestRecord } from "@contextfold/core";
import type { LanguageModelMiddleware } from "ai";
import { orders } from "./compact.ts";
import { compactorsByModel } from "./compactors.ts";
import type { MiddlewareOptions } from "./options.ts";
import { withoutTickets, withTicket } from "./recall.ts";
import type { Generated, Model, Params, Streamed, StreamPart } from "./sdk-types.ts";
import { isSummarizing } from "./summarizer.ts";

/** For `wrapLanguageModel`. Keeps every conversation inside the context window, for any number of models. */
export function compactionMiddleware(options: MiddlewareOptions = {}): LanguageModelMiddleware {
  const withCompactor = compactorsByModel(options);
  return {
    specificationVersion: "v4",
    transformParams: async ({ params }) => withoutTickets(params),
    wrapGenerate: async ({ model, params }) =>
      withCompactor({ model, params }, (compactor) => generate(compactor, model, params)),
    wrapStream: async ({ model, params, doStream }) =>
      isSummarizing()
        ? doStream()
        : withCompactor({ model, params }, (compactor) => stream(compactor, model, params)),
  };
}

async function generate(compactor: Compactor<Params>, model: Model, params: Params): Promise<Generated> {
  const { abortSignal: signal, ...request } = params;
  const order = signal && orders.get(signal);
  if (order) {
    order.outcome ??= compactor.compact(request, order.options);
    await order.outcome;
    throw signal.reason;
  }
  // Middleware further out may have turned a summary's stream into a plain call.
  if (isSummarizing()) return model.doGenerate(params);

  const metadata = new RequestMetadata();
  const result = await compactor.send(params, (view) => model.doGenerate(view), {
    signal,
    onRequest: metadata.keep,
  });
  return {
    ...metadata.addTo(result),
    content: result.content.map((part) => withTicket(part, params, compactor)),
  };
}

async function stream(compactor: Compactor<Params>, model: Model, params: Params): Promise<Streamed> {
  let attempt: Streamed | undefined;
  const transmit = async (view: Params): Promise<Streamed["stream"]> => {
    attempt = await model.doStream(view);
    return attempt.stream;
  };
  const metadata = new RequestMetadata();
  const call = { signal: params.abortSignal, onRequest: metadata.keep };
  const reader = (await compactor.send(params, transmit, call)).getReader();
  // A retry comes before the first part. Waiting for that makes the request and the headers those of the attempt that
  // is read, and lets `maxRetries` apply to what the retry throws.
  let first: ReturnType<typeof reader.read> | undefined = reader.read();
  await first;

  const source = {
    async pull(controller: ReadableStreamDefaultController<StreamPart>): Promise<void> {
      const { done, value } = await (first ?? reader.read());
      first = undefined;
      if (done) controller.close();
      else if (value.type !== "finish") controller.enqueue(withTicket(value, params, compactor));
      else {
        // The record is made when the stream ends, which it does after this part.
        first = reader.read();
        await first.catch(() => {});
        controller.enqueue(metadata.addTo(value));
      }
    },
    cancel: (reason: unknown): Promise<void> => reader.cancel(reason),
  };
  return { ...attempt, stream: new ReadableStream(source) };
}

/** Puts what the `request` event holds in a result's provider metadata. */
class RequestMetadata {
  #record: RequestRecord | undefined;

  readonly keep = (record: RequestRecord): void => {
    this.#record = record;
  };

  addTo<Result extends Pick<Generated, "providerMetadata">>(result: Result): Result {
    if (!this.#record) return result;
    const contextfold = JSON.parse(JSON.stringify(this.#record));
    return { ...result, providerMetadata: { ...result.providerMetadata, contextfold } };
  }
}
