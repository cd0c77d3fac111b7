import { parseStructure, valueAt } from "../support/values.ts";

/** What is known of a call once its headers have arrived. */
interface Props {
  options: { stream?: boolean | undefined };
  response?: Response;
}

/** The promise class of the SDKs that have a `post` method. It reads the body only when it is awaited. */
export interface SdkCall extends PromiseLike<unknown> {
  responsePromise: Promise<Props>;
  asResponse(): Promise<unknown>;
  withResponse(): Promise<object>;
  _thenUnwrap(transform: unknown): SdkCall;
}

export type SdkCallClass = new (
  client: object,
  props: Promise<Props>,
  read: () => Promise<unknown>,
) => SdkCall;

/**
 * The SDK's own kind of promise, for a call that cannot start yet and may be made twice. `run` passes each call that
 * it makes through `read`, which waits with the body until the caller asks for it: they may want the raw response.
 */
export function deferCall(
  Call: SdkCallClass,
  client: object,
  run: (read: (call: SdkCall) => Promise<unknown>) => Promise<unknown>,
): SdkCall {
  const accepted = Promise.withResolvers<Props>();
  const wanted = Promise.withResolvers<void>();
  const props: Props = { options: {} };
  let latest: SdkCall;

  const reply = run(async (call) => {
    const own = await call.responsePromise;
    latest = call;
    // The call itself retries a lost body and ends its trace, so the promise around it must not.
    Object.assign(props, own, { retry: undefined, options: { ...own.options, __span: undefined } });
    accepted.resolve(props);
    await wanted.promise;
    if (own.options.stream && own.response) own.response = await withErrorAsEvent(own.response);
    return call;
  });
  reply.catch(accepted.reject);

  const forward = (promise: SdkCall): SdkCall => {
    const unwrap = promise._thenUnwrap.bind(promise);
    promise._thenUnwrap = (transform) => forward(unwrap(transform));
    promise.asResponse = () => accepted.promise.then(() => latest.asResponse());
    promise.withResponse = async () => {
      const data = await promise;
      return { ...(await latest.withResponse()), data };
    };
    return promise;
  };
  return forward(
    new Call(client, accepted.promise, () => {
      wanted.resolve();
      return reply;
    }),
  );
}

/** Some servers refuse a streamed request with JSON and status 200, which the SDK would read as an empty stream. */
async function withErrorAsEvent(response: Response): Promise<Response> {
  if (!response.headers.get("content-type")?.startsWith("application/json")) return response;
  // Only the first piece is looked at, since others send real events under this content type.
  const [peeked, whole] = response.body?.tee() ?? [];
  const reader = peeked?.getReader();
  const first = new TextDecoder().decode((await reader?.read())?.value);
  reader?.cancel().catch(() => {});
  const body = parseStructure(first);
  return new Response(
    valueAt(body, "error") ? `event: error\ndata: ${JSON.stringify(body)}\n\n` : whole,
    response,
  );
}
