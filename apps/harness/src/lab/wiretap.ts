import { parseStructure } from "@contextfold/core/adapter";
import type { Protocol, Sent, Usage } from "../protocols/protocol.ts";
import type { Budget } from "./budget.ts";
import { SYSTEM } from "./material.ts";
import { patientFetch } from "./patient-fetch.ts";

/** One request that made a model run. Its headers are not kept, since they hold the key. */
export interface Call {
  /** A `turn` is the conversation's own request. A `summary` lacks its system prompt, and `compact` is native. */
  kind: "turn" | "summary" | "compact";
  path: string;
  body: object;
  bytes: number;
  sent: Sent;
  /** 0 until the server answers. */
  status: number;
  /** The response body, as far as it has been read. */
  response: string;
  usage: Partial<Usage>;
  signal: AbortSignal | undefined;
}

/** Answers a call in the server's place, or gives it another body. `undefined` leaves it alone. */
export type Interceptor = (call: Call) => Response | { body: object } | undefined;

export interface WiretapOptions {
  protocol: Protocol;
  budget: Budget;
  waitsOutLimits: boolean;
  signal: AbortSignal;
}

/** For a request that names no allowance. */
const DEFAULT_OUTPUT = 16_000;

/** Sits between the SDK and the server, so that scenarios judge what was really sent. */
export class Wiretap {
  readonly calls: Call[] = [];
  intercept: Interceptor | undefined;
  /** Whether the server has answered 404 to a POST that makes no model run, such as a count. */
  lacksEndpoint = false;
  /** The SDK's own name for itself. */
  sdk: string | undefined;
  /** The credentials that were sent, which a server may quote. */
  readonly secrets: Set<string> = new Set();
  readonly #options: WiretapOptions;
  #largestContext = 0;

  constructor(options: WiretapOptions) {
    this.#options = options;
  }

  readonly fetch: typeof fetch = async (input, given) => {
    const { protocol, budget, waitsOutLimits: waits } = this.#options;
    const { url, init, text, signal } = await readRequest(input, given);
    init.signal = AbortSignal.any([this.#options.signal, ...(signal ? [signal] : [])]);
    const headers = new Headers(init.headers);
    this.sdk = headers.get("user-agent")?.split(" gl-")[0];
    for (const [name, value] of headers)
      if (/auth|key|token|secret/.test(name)) this.secrets.add(value.replace(/^Bearer /, ""));

    // What comes before the version may be a gateway's secret.
    const path = new URL(url).pathname.replace(/^.*(?=\/v\d)|^(?!.*\/v\d).*(?=(?:\/[^/]+){2}$)/, "");
    const body = parseStructure(text);
    const purpose = protocol.purposeOf(path, body);
    if (!body || !purpose) {
      const response = await patientFetch(url, init, { waits, onResend() {} });
      if (body && response.status === 404) this.lacksEndpoint = true;
      return response;
    }

    const sent = protocol.read(body);
    const kind = purpose === "compact" ? purpose : sent.system.includes(SYSTEM) ? "turn" : "summary";
    const call: Call = {
      kind,
      path,
      body,
      bytes: Buffer.byteLength(text),
      sent,
      status: 0,
      response: "",
      usage: {},
      signal,
    };
    this.calls.push(call);
    const change = this.intercept?.(call);
    init.signal.throwIfAborted();
    if (change instanceof Response) return record(call, change, protocol, () => {});

    const maxOutput = sent.maxOutput ?? DEFAULT_OUTPUT;
    // No token is shorter than a byte.
    const worstCase = call.bytes + (sent.previous ? this.#largestContext : 0) + maxOutput;
    const settle = budget.reserve(worstCase);
    if (change) init.body = JSON.stringify(change.body);
    const response = await patientFetch(url, init, { waits, onResend: () => budget.reserve(worstCase) });
    if (!response.ok) settle(0);
    return record(call, response, protocol, (isWhole) => {
      if (!response.ok || !call.usage.input) return;
      const context = call.usage.input + (isWhole ? (call.usage.output ?? 0) : maxOutput);
      this.#largestContext = Math.max(this.#largestContext, context);
      settle(context);
    });
  };
}

/** Passes the response on, and notes its body and usage in `call` before the SDK sees them. */
function record(
  call: Call,
  response: Response,
  protocol: Protocol,
  onEnd: (isWhole: boolean) => void,
): Response {
  const isStream = response.headers.get("content-type")?.includes("event-stream");
  const decoder = new TextDecoder();
  const note = (json: string): void => {
    const counts = Object.entries(protocol.usageIn(parseStructure(json)));
    Object.assign(call.usage, Object.fromEntries(counts.filter(([, count]) => count !== undefined)));
  };

  let parsed = 0;
  const transformer = {
    transform(chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void {
      call.response += decoder.decode(chunk, { stream: true });
      const end = isStream ? call.response.lastIndexOf("\n") + 1 : 0;
      for (const [, data = ""] of call.response.slice(parsed, end).matchAll(/^data:(.*)/gm)) note(data);
      parsed = end;
      controller.enqueue(chunk);
    },
    flush(): void {
      note(call.response);
      onEnd(true);
    },
    // SDKs hang up as soon as they have seen the closing line.
    cancel: (): void => onEnd(call.response.includes("data: [DONE]")),
  };
  call.status = response.status;
  return new Response(response.body?.pipeThrough(new TransformStream(transformer)), response);
}

/** The SDKs pass a URL and options, or a `Request`. */
async function readRequest(
  input: string | URL | Request,
  given: RequestInit = {},
): Promise<{ url: string; init: RequestInit; text: string; signal: AbortSignal | undefined }> {
  const request = input instanceof Request ? new Request(input, given) : undefined;
  const text = await (request ?? new Response(given.body)).text();
  const { method = "GET", headers = {}, signal } = request ?? given;
  return {
    url: request?.url ?? String(input),
    init: { method, headers, body: text || null },
    text,
    signal: signal ?? undefined,
  };
}
