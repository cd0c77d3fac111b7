import type Anthropic from "@anthropic-ai/sdk";
import type { BetaToolRunnerParams } from "@anthropic-ai/sdk/lib/tools/BetaToolRunner";
import type { CallOptions, ClientOptions, CompactOptions, Prepared } from "@contextfold/core";
import { compactorOf, wrapClient } from "@contextfold/core/adapter";
import { type AnthropicClient, addingHeaders, connectionOf } from "./connection.ts";
import { connect } from "./provider.ts";
import { startWithRecall } from "./recall.ts";
import type { Message, Params } from "./sdk-types.ts";

const MESSAGES = "/v1/messages";

/** A copy of the client that keeps every conversation inside the context window. */
export function withCompaction<Client extends AnthropicClient>(
  client: Client,
  options: ClientOptions<Params, Message> = {},
): Client {
  return wrapClient<Client, Params, Message>(client, options, {
    sdk: "@anthropic-ai/sdk",
    routes: { [MESSAGES]: (plain, account) => connect(connectionOf(plain, account)) },
    pathOf: () => MESSAGES,
    addHeaders: (call: Anthropic.RequestOptions, headers) => ({
      ...call,
      middleware: [...(call.middleware ?? []), addingHeaders(headers)],
    }),
    adapt: wrapToolRunner,
  });
}

/** Compacts now. The client's later calls with this history, or one that extends it, send the compacted view. */
export async function compact<Request extends Params>(
  client: AnthropicClient,
  request: Request,
  options?: CompactOptions,
): Promise<Prepared<Request>> {
  return compactorOf(client, request).compact(request, options);
}

/** Answers a call of `recallTool` from the history in `request`. `input` is the call's arguments. */
export async function recall(
  client: AnthropicClient,
  request: Params | BetaToolRunnerParams,
  input: unknown,
  options?: CallOptions,
): Promise<string> {
  return compactorOf(client, request).recall(request, input, options);
}

function wrapToolRunner(client: AnthropicClient): void {
  const messages: Partial<Anthropic["beta"]["messages"]> = client.beta.messages;
  const toolRunner = messages.toolRunner?.bind(messages);
  if (!toolRunner) return;
  // By default a tool runner leaves the history on the server, where it cannot be compacted.
  messages.toolRunner = ((body, options) =>
    startWithRecall(client, { ...body, thread: body.thread ?? false }, (params) =>
      toolRunner(params, options),
    )) as typeof toolRunner;
}
