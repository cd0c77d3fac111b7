import type { ClientOptions } from "@contextfold/core";
import { checkOptions, invalidOption, isRecord, pick, rules } from "@contextfold/core/adapter";

/** The library's options. Functions among them get requests and items as they are on the wire. */
export interface FetchOptions extends ClientOptions<Record<string, unknown>, Record<string, unknown>> {
  /** The largest body of a conversation, also once decompressed. Default: 64 MiB. */
  maxBodyBytes?: number | undefined;
  /** Reports what would be compacted, but forwards every request as it came and writes no summary. Default: `false`. */
  observe?: boolean | undefined;
  /** Sends all requests, summary calls included. */
  fetch?: typeof fetch | undefined;
}

export interface HandlerOptions extends FetchOptions {
  /**
   * Each path goes to the same path on this URL's origin. Default: the provider of the API that is asked for.
   * An object serves several: a path that starts with `/NAME` goes on from the base URL of that name.
   */
  upstream?: string | Readonly<Record<string, string>> | undefined;
  /** More routes of your own, each served at `/_contextfold/NAME`. */
  routes?: Readonly<Record<string, (request: Request) => Response | Promise<Response>>> | undefined;
}

export interface ServerOptions extends HandlerOptions {
  /** Default: 8787. With 0, any free port. */
  port?: number | undefined;
  /** Default: `"127.0.0.1"`. */
  host?: string | undefined;
}

export const MAX_BODY_BYTES: number = 64 * 2 ** 20;
/** No longer text can be parsed. */
const LONGEST_STRING = 500 * 2 ** 20;

export function checkProxyOptions(options: ServerOptions): void {
  if (!isRecord(options)) throw invalidOption("options", options, "an object");
  const own = {
    maxBodyBytes: rules.integer(1, LONGEST_STRING),
    observe: rules.oneOf(true, false),
    routes: rules.object,
    fetch: rules.callback,
    port: rules.integer(0, 65_535),
    host: rules.text,
  };
  checkOptions(pick(options, Object.keys(own)), own);
}
