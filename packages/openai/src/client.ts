import type { CallOptions, ClientOptions, CompactOptions, Prepared } from "@contextfold/core";
import { compactorOf, valueAt, wrapClient } from "@contextfold/core/adapter";
import type { ChatMessage } from "./chat/parts.ts";
import { connect as connectChat } from "./chat/provider.ts";
import { connectionOf, type OpenAIClient } from "./connection.ts";
import { watchAgentCalls, wrapRunTools } from "./recall.ts";
import type { ResponsesItem } from "./responses/format.ts";
import { connect as connectResponses } from "./responses/provider.ts";
import type { ChatParams, ResponsesParams } from "./sdk-types.ts";

type Params = ChatParams | ResponsesParams;
/** These are looser than the SDK's types, so that a `pin` function can read `role` from any item. */
type Item = ChatMessage | ResponsesItem;

const CHAT = "/chat/completions";
const RESPONSES = "/responses";

/** A copy of the client that keeps every conversation inside the context window, on both APIs. */
export function withCompaction<Client extends OpenAIClient>(
  client: Client,
  options: ClientOptions<Params, Item> = {},
): Client {
  return wrapClient<Client, Params, Item>(client, options, {
    sdk: "openai",
    routes: {
      [CHAT]: (plain, account) => connectChat(connectionOf(plain, account)),
      [RESPONSES]: (plain, account) => connectResponses(connectionOf(plain, account)),
    },
    pathOf: (request) => (valueAt(request, "messages") ? CHAT : RESPONSES),
    adapt: wrapRunTools,
    watch: watchAgentCalls,
  });
}

/** Compacts now. The client's later calls with this history, or one that extends it, send the compacted view. */
export async function compact<Request extends Params>(
  client: OpenAIClient,
  request: Request,
  options?: CompactOptions,
): Promise<Prepared<Request>> {
  return compactorOf(client, request).compact(request, options);
}

/** Answers a call of `recallTool` from the history in `request`. `input` is the call's arguments. */
export async function recall(
  client: OpenAIClient,
  request: Params,
  input: unknown,
  options?: CallOptions,
): Promise<string> {
  return compactorOf(client, request).recall(request, input, options);
}
