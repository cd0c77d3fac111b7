import type Anthropic from "@anthropic-ai/sdk";
import type { BaseAnthropic, Middleware } from "@anthropic-ai/sdk";
import type { AccountOptions } from "@contextfold/core/adapter";

/** A client of the API itself, or of a cloud that serves it. */
export type AnthropicClient = BaseAnthropic & {
  beta: { messages: Pick<Anthropic["beta"]["messages"], "create"> };
};

/** A client, and the options that calls on the caller's behalf have to carry. */
export interface Connection {
  client: AnthropicClient;
  account: AccountOptions;
}

/** A header option would replace the caller's own betas, wherever they were set. Middleware can add to them. */
export function addingHeaders(extra: Record<string, string>): Middleware {
  return (request, next) => {
    const headers = new Headers(request.headers);
    for (const [name, value] of Object.entries(extra)) {
      const values = [headers.get(name) ?? "", value].flatMap((list) => list.match(/[^,\s]+/g) ?? []);
      headers.set(name, [...new Set(values)].join(","));
    }
    return next({ ...request, headers });
  };
}
