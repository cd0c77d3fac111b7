import { asObject, asString, type Json, objects } from "../json.ts";
import type { Call } from "../server/contract.ts";
import { Refusal } from "../server/refusal.ts";
import type { Store } from "../server/state.ts";
import { blocksIn } from "./blocks.ts";
import { editsOf } from "./compaction.ts";
import { badRequest } from "./errors.ts";
import { BETAS, requireBeta } from "./models.ts";

export interface Thread {
  system: unknown;
  tools: unknown;
  messages: Json[];
  continued: boolean;
}

function unsupportedFeatures(call: Call, messages: Json[]): string[] {
  const blocks = messages.flatMap(({ content }) => blocksIn(content, "content"));
  const features = {
    compaction:
      call.body.compaction != null ||
      blocks.some(({ type, signature }) => type === "compaction" && signature),
    context_management: editsOf(call).some(
      ({ type, keep }) => type !== "clear_thinking_20251015" || keep !== "all",
    ),
    zero_data_retention: call.suffers("zero-data-retention"),
  };
  return Object.entries(features).flatMap(([name, used]) => (used ? name : []));
}

/** The request as it would be without a thread. */
export function expandThread(call: Call, threads: Store<Thread>): Json {
  const { body } = call;
  if (body.thread == null) return body;
  requireBeta(call, BETAS.threads, "thread");
  const messages = objects(body.messages, "messages");
  const unsupported = unsupportedFeatures(call, messages);
  if (unsupported.length) {
    const fields = { code: "thread_unsupported_request", details: { unsupported } };
    throw new Refusal("invalid-request", `thread: not supported with ${unsupported.join(", ")}`, fields);
  }
  const { type, previous_message_id: id } = asObject(body.thread);
  if (type === "create") return body;
  if (type !== "continue") throw badRequest("thread.type: Input should be 'create' or 'continue'");
  if (body.system != null || body.tools != null) {
    throw badRequest("thread: `system` and `tools` must be omitted when a thread is continued");
  }
  const thread = threads.get(asString(id));
  if (!thread)
    throw new Refusal("chain-lost", `No thread was found for ${id}`, {
      status: 404,
      code: "thread_not_found",
    });
  if (thread.continued) {
    throw new Refusal("chain-lost", `${id} has already been continued`, { code: "thread_already_continued" });
  }
  return { ...body, system: thread.system, tools: thread.tools, messages: [...thread.messages, ...messages] };
}

export function storeThread(
  threads: Store<Thread>,
  { thread, system, tools, messages }: Json,
  reply: Json,
): void {
  if (thread == null) return;
  const previous = asString(asObject(thread).previous_message_id);
  if (previous) threads.set(previous, { system: null, tools: null, messages: [], continued: true });
  const content = objects(reply.content, "content");
  const history = [
    ...objects(messages, "messages"),
    ...(content.length ? [{ role: "assistant", content }] : []),
  ];
  threads.set(asString(reply.id), { system, tools, messages: history, continued: false });
}
