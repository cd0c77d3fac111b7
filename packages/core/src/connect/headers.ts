import { isRecord } from "../support/values.ts";

/** Headers that choose the account, or what the API accepts. */
const BINDING =
  /auth|key|token|secret|tenant|account|organi[sz]ation|project|workspace|profile|provider|host|beta/;
/** These differ on every call, and would make each call an account of its own. */
const PASSING = /idempoten|request|trace|span|nonce/;

/**
 * The headers of one call that our own calls on its behalf need too. Takes any of the forms that the SDKs do: a
 * record, pairs, `Headers`, or an object that holds `Headers` as its `values`.
 */
export function bindingHeaders(headers: unknown): Record<string, string> {
  const source = isRecord(headers) && headers.values instanceof Headers ? headers.values : headers;
  const pairs: unknown[][] =
    source instanceof Headers || Array.isArray(source) ? [...source] : Object.entries(source ?? {});
  return Object.fromEntries(
    pairs
      .map(([name, value]) => [String(name).toLowerCase(), value ?? undefined] as const)
      .flatMap(([name, value]) =>
        BINDING.test(name) && !PASSING.test(name) && value !== undefined ? [[name, String(value)]] : [],
      ),
  );
}
