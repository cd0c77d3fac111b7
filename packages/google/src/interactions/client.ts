import { bindingHeaders, isRecord } from "@contextfold/core/adapter";
import type { GoogleGenAI } from "@google/genai";
import type { Compactors } from "../compactors.ts";
import { type Route, routeOf } from "../connection.ts";
import type { InteractionOptions, InteractionParams } from "../sdk-types.ts";
import { expectMethods } from "../wrappers.ts";

type Interactions = GoogleGenAI["interactions"];

export function wrapInteractions(
  plain: Interactions,
  compactors: Compactors<InteractionParams>,
): Interactions {
  expectMethods(plain, "interactions", ["create"]);

  async function create(params: InteractionParams, options?: InteractionOptions): Promise<unknown> {
    if (params?.input === undefined) return plain.create(params, options);
    const { input } = params;
    // The SDK would have encoded the body by now, and callers append to their history without waiting for the reply.
    const request = Array.isArray(input) ? { ...params, input: input.slice() } : params;
    if (params.continuation_token) return plain.create(await compactors.sameView(request), options);

    let source: { stream: object; events: AsyncIterator<unknown> } | undefined;
    const transmit = async (view: InteractionParams): Promise<unknown> => {
      const reply = await plain.create(view, options);
      if (!(Symbol.asyncIterator in reply)) return reply;
      source = { stream: reply, events: reply[Symbol.asyncIterator]() };
      return source.events;
    };
    const signal = options?.signal ?? (options?.fetch_options ?? options?.fetchOptions)?.signal ?? undefined;
    const reply = await compactors
      .forRoute(interactionRoute(params, options))
      .send(request, transmit, { signal });
    if (!source) return reply;
    return streamLike(source.stream, reply as AsyncIterator<unknown>, () => source?.events.return?.());
  }
  return Object.assign(Object.create(plain), { create });
}

export function interactionRoute(params: InteractionParams, options: InteractionOptions = {}): Route {
  const { server_url, defaultBaseURL, headers, fetch_options, fetchOptions, query, extra_query } =
    options ?? {};
  return routeOf({
    baseUrl: (server_url ?? defaultBaseURL)?.toString(),
    apiVersion: params.api_version,
    headers: bindingHeaders(headers ?? (fetch_options ?? fetchOptions)?.headers),
    query: isRecord(query) ? query : extra_query,
  });
}

/** The SDK's stream class is a `ReadableStream` with no state of its own, and the SDK makes one of events this way too. */
function streamLike(model: object, events: AsyncIterator<unknown>, closeSource: () => unknown): object {
  const stream = new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await events.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      async cancel() {
        await events.return?.();
        // Events that were never asked for have not taken charge of their source.
        await closeSource();
      },
    },
    { highWaterMark: 0 },
  );
  return Object.setPrototypeOf(stream, Object.getPrototypeOf(model));
}
