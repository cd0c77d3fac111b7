// The path of a conversation through the proxy. If anything on it fails, the request is forwarded as it came.

import { type CallOptions, type Compactor, findCompactionError } from "@contextfold/core";
import { abortable, carriedHeaders } from "@contextfold/core/adapter";
import { type Json, OFFLINE } from "../apis/providers.ts";
import type { Route } from "../apis/routes.ts";
import { refuse } from "../apis/vendors.ts";
import { decodeBody, readBody, TooLargeError } from "../http/body.ts";
import { endToEnd, type Transport } from "../http/transport.ts";
import { Bodies } from "../json/bodies.ts";
import { type FetchOptions, MAX_BODY_BYTES } from "../options.ts";
import { Originals } from "../results/originals.ts";
import { answerRecalls } from "../results/recall.ts";
import { withRulesApart } from "../results/rules.ts";
import { Accounts, tenantOf } from "./accounts.ts";
import { BillOnly, type Piece, piecesOf, responseOf } from "./reply.ts";

/** A conversation's request, and the way to its upstream. */
export interface Exchange {
  request: Request;
  route: Route;
  url: URL;
  transport: Transport;
}

/** A request that has been read. */
interface Conversation {
  compactor: Compactor<Json>;
  call: CallOptions;
  /** What the compactor is given. */
  history: Json;
  /** What is sent if the compactor changes nothing, where that is not the original body. */
  untouched: Json | undefined;
  /** Whether `history` is noticeably larger than what is then sent. */
  hasGrown: boolean;
  /** The view is made, but not sent. */
  isObserved: boolean;
  write(view: Json): Uint8Array<ArrayBuffer>;
}

type Send = (body: Json | undefined, headers?: Record<string, string>) => Promise<Response>;

/** A server takes longer to reject a larger prompt, and a small one is seldom rejected. */
const HOLD = { leastMs: 100, bytesPerMs: 200, mostMs: 2000 };
const NOTICEABLE_GROWTH = 0.05;
const WITHOUT_CALLS = {
  summarizer: false,
  strategy: undefined,
  background: false,
  counter: undefined,
  chain: false,
} as const;

export class Relay {
  readonly #accounts: Accounts;
  readonly #originals: Originals;
  readonly #bodies = new Bodies();
  readonly #observes: boolean;
  readonly #limit: number;
  readonly #onEvent: FetchOptions["onEvent"];

  /** `fetch` makes our own calls. */
  constructor(
    { maxBodyBytes, observe = false, fetch: _, ...options }: FetchOptions,
    fetch: typeof globalThis.fetch,
  ) {
    this.#observes = observe;
    this.#accounts = new Accounts(observe ? { ...options, ...WITHOUT_CALLS } : options, fetch);
    this.#originals = new Originals(this.#accounts.store, options.redact);
    this.#limit = maxBodyBytes ?? MAX_BODY_BYTES;
    this.#onEvent = options.onEvent;
  }

  /** Rejects only if the client has left or the upstream cannot be reached. */
  async send(exchange: Exchange): Promise<Response> {
    try {
      return await this.#send(exchange, await readBody(exchange.request, this.#limit));
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      const limit = this.#limit.toLocaleString("en");
      return refuse(exchange.request, 413, `The request is too large. The limit is ${limit} bytes.`);
    }
  }

  async #send(exchange: Exchange, bytes: Buffer<ArrayBuffer>): Promise<Response> {
    const { request, route, url, transport } = exchange;
    const headers = endToEnd(request.headers);
    headers.delete("content-length");
    const cancel = new AbortController();
    const signal = AbortSignal.any([request.signal, cancel.signal]);
    let wasSent = false;
    let conversation: Conversation | undefined;

    const send: Send = async (view, extra = {}) => {
      signal.throwIfAborted();
      wasSent = true;
      const body = view && conversation?.write(view);
      const outgoing = body ? headersOfView(headers, extra) : headers;
      return transport(url, {
        method: "POST",
        headers: outgoing,
        body: body ?? bytes,
        signal,
      });
    };

    try {
      conversation = await this.#read(exchange, headers, bytes);
      if (route.isCount) return await count(conversation, send);
      const holdMs = Math.min(HOLD.leastMs + bytes.length / HOLD.bytesPerMs, HOLD.mostMs);
      // The compactor gets no signal, so a summary outlives a client that gives up and asks again.
      const reply = converse(conversation, exchange, send, { holdMs, signal, abort: () => cancel.abort() });
      return await abortable(reply, request.signal);
    } catch (error) {
      if (wasSent || signal.aborted || error instanceof TooLargeError) throw error;
      const code = this.#warn(error, conversation !== undefined);
      const response = await send(conversation?.untouched);
      response.headers.set("x-contextfold-warning", code);
      return response;
    }
  }

  async #read({ route, url }: Exchange, headers: Headers, bytes: Buffer): Promise<Conversation> {
    const text = await decodeBody(bytes, headers, this.#limit);
    const { request: body, write } = this.#bodies.read(text, tenantOf(url, headers));
    const given = route.model ? { ...body, model: route.model } : body;
    const compactor = await this.#accounts.compactorFor(route, url, headers);
    const namespace = this.#accounts.namespaceOf(url, headers, given);
    const call = { namespace, headers: carriedHeaders(headers) };

    const { format } = OFFLINE[route.api]();
    const { request, growth } = await this.#originals.restore({ format, request: given, text }, namespace);
    const restored = withRulesApart({ format, request, text }, request !== given);
    const recall = { compactor, store: this.#accounts.store, namespace };
    const history = await answerRecalls({ format, request: restored, text }, recall);
    return {
      compactor,
      call,
      history,
      isObserved: this.#observes,
      untouched: history === restored || this.#observes ? undefined : history,
      hasGrown: growth > NOTICEABLE_GROWTH * text.length && history === restored,
      write: (view) => write(route.model ? { ...view, model: body.model } : view),
    };
  }

  /** Only our own messages are passed on, since a parser's may quote the conversation. */
  #warn(error: unknown, wasRead: boolean): string {
    const known = findCompactionError(error);
    const reason = known?.message ?? (wasRead ? "Compacting it failed." : "Its body could not be read.");
    const message = `A request was forwarded as it came. ${reason}`;
    (async () => this.#onEvent?.({ type: "warning", code: "not-compacted", message }))().catch(() => {});
    return known?.code ?? (wasRead ? "unexpected" : "invalid-request");
  }
}

/** A count of the whole history would make the client compact by itself. A fragment is counted as it is. */
async function count({ compactor, call, history, isObserved }: Conversation, send: Send): Promise<Response> {
  if (isObserved) return send(undefined);
  const { request, report } = await compactor.prepare(history, call);
  return send(report.checkpoint ? request : undefined);
}

async function converse(
  { compactor, call, history, untouched, hasGrown, isObserved }: Conversation,
  { request, route }: Exchange,
  send: Send,
  { holdMs, signal, abort }: { holdMs: number; signal: AbortSignal; abort(): void },
): Promise<Response> {
  const { stream: reader, failure } = OFFLINE[route.api]();
  let isChanged = false;
  let latest: Piece | undefined;
  async function* attempt(view: Json, headers: Record<string, string> | undefined): AsyncGenerator<Piece> {
    isChanged = view !== history && !isObserved;
    const response = await send(isChanged ? view : untouched, headers);
    const wait = response.ok ? holdMs : HOLD.mostMs;
    for await (const piece of piecesOf(response, { reader, holdMs: wait, signal })) {
      latest = piece;
      // The usage of a smaller request than the compactor knows of would look like a prompt that the server has cut.
      const hasFailed = !response.ok || Boolean(failure?.(piece.reply));
      const misleads = isObserved
        ? hasFailed || hasGrown || view !== history
        : hasGrown && !isChanged && !hasFailed;
      yield misleads ? { ...piece, reply: new BillOnly(piece.reply, hasFailed) } : piece;
    }
  }

  const pieces = await compactor.send(history, (view, { headers }) => attempt(view, headers), call);
  const first = await pieces.next().catch((error: unknown) => {
    // No smaller view was found, so the client gets the provider's own rejection.
    if (!latest || !findCompactionError(error)) throw error;
    return undefined;
  });
  signal.throwIfAborted();
  // Without this header, Codex adds its own estimate of reasoning that we have removed, and compacts too.
  const isForCodex =
    route.api === "openai-responses" && !isObserved && (isChanged || request.headers.has("originator"));
  const added = isForCodex ? { "x-reasoning-included": "true" } : {};
  return responseOf(first?.value ?? latest, first && pieces, { added, signal, abort });
}

/** A view is sent as plain text. Headers that the compactor asks for are lists, and are added to. */
function headersOfView(given: Headers, extra: Record<string, string>): Headers {
  const headers = new Headers(given);
  for (const name of ["content-encoding", "content-md5", "content-digest"]) headers.delete(name);
  for (const [name, value] of Object.entries(extra))
    headers.set(name, [...new Set(`${headers.get(name) ?? ""},${value}`.match(/[^,\s]+/g))].join(","));
  return headers;
}
