import { isRecord, recordsIn } from "@contextfold/core/adapter";
import { type Block, blocksOf, isThinking } from "./parts.ts";

const MAX_MARKERS = 4;
const UNMARKABLE = ["fallback", "mcp_tool_listing"];

/** The members of a request that can hold cache markers. */
interface Marked {
  messages: unknown;
  tools?: unknown;
  system?: unknown;
}

/**
 * Leaves out the oldest markers in the messages, whose prefixes the later ones cover. The newest always stays, so
 * the tools and the system prompt give up theirs if they must.
 */
export function limitMarkers<Request extends Marked>(request: Request): Request {
  const excess = markersIn([request, request.tools, request.system, request.messages]) - MAX_MARKERS;
  if (excess <= 0) return request;
  const fromMessages = Math.min(excess, Math.max(0, markersIn(request.messages) - 1));
  const [tools, system] = unmarked([request.tools, request.system], { left: excess - fromMessages });
  return {
    ...request,
    ...(tools !== undefined && { tools }),
    ...(system !== undefined && { system }),
    messages: unmarked(request.messages, { left: fromMessages }),
  };
}

/**
 * Callers mark their newest message, which is not in the head. The cache is read only from a marker back, so the head
 * gets that marker at its end.
 */
export function markedLike<Request extends { messages: readonly { content?: unknown }[] }>(
  whole: Request | undefined,
  head: Request,
): Request {
  const blocksIn = ({ content }: { content?: unknown }): Block[] => blocksOf(content ?? []);
  const marker = whole?.messages.flatMap(blocksIn).findLast((block) => block.cache_control)?.cache_control;
  const last = head.messages.at(-1);
  const blocks = last ? blocksIn(last) : [];
  const end = blocks.at(-1);
  if (!marker || !end || markersIn([head, end]) > 0 || isThinking(end) || end.text === "") return head;
  const content = blocks.with(-1, { ...end, cache_control: marker });
  return { ...head, messages: [...head.messages.slice(0, -1), { ...last, content }] };
}

const FIVE_MINUTES = 5 * 60 * 1000;
const AN_HOUR = 60 * 60 * 1000;

/** The last marker has the shortest lifetime, since the API demands that order. */
export function cacheLifetime(request: Marked): number | undefined {
  const lastIn = (value: unknown): unknown => {
    if (Array.isArray(value)) return lastIn(value.findLast((element) => markersIn(element) > 0));
    return isRecord(value) ? value.cache_control || lastIn(value.content) : undefined;
  };
  const marker = lastIn([request.tools, request.system, request.messages, request]);
  return isRecord(marker) ? (marker.ttl === "1h" ? AN_HOUR : FIVE_MINUTES) : undefined;
}

/** The marker after the instructions outlasts a compaction. The API looks back only 20 blocks, so the last request's end gets one too. */
export function markCache<Request extends Marked>(request: Request, lifetimeMs: number): Request {
  if (markersIn({ ...request, content: undefined }) > 0) return request;
  const cache_control = { type: "ephemeral", ...(lifetimeMs > FIVE_MINUTES && { ttl: "1h" }) };
  const marked = (list: unknown): unknown => {
    const blocks = blocksOf(list ?? []);
    const last = blocks.findLastIndex(
      (block) =>
        !isThinking(block) &&
        !UNMARKABLE.includes(String(block.type)) &&
        block.text !== "" &&
        !block.defer_loading,
    );
    return last < 0 || markersIn(blocks[last]) > 0
      ? list
      : blocks.with(last, { ...blocks[last], cache_control } as Block);
  };
  const messages = recordsIn(request.messages);
  const isSpoken = ({ role }: Record<string, unknown>): boolean => role !== "system";
  const answer = messages.findLastIndex(({ role }) => role === "assistant");
  // Lifetimes may only get shorter, so none of our markers may come before one of the caller's.
  const isUnmarked = markersIn(messages) === 0;
  const ends = [
    messages.findLastIndex(isSpoken),
    isUnmarked ? messages.slice(0, Math.max(answer, 0)).findLastIndex(isSpoken) : -1,
  ];
  const name = request.system ? "system" : "tools";
  return {
    ...request,
    ...(request[name] !== undefined &&
      isUnmarked &&
      markersIn([request.tools, request.system]) === 0 && { [name]: marked(request[name]) }),
    messages: messages.map((message, index) =>
      ends.includes(index) ? { ...message, content: marked(message.content) } : message,
    ),
  };
}

/** A marker sits on a block, or on a block within a tool result. On the request itself, it is the automatic one. */
function markersIn(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((total: number, element) => total + markersIn(element), 0);
  return isRecord(value) ? (value.cache_control ? 1 : 0) + markersIn(value.content) : 0;
}

/** Removes the first `count.left` markers from a value, and counts them off. */
function unmarked<Value>(value: Value, count: { left: number }): Value {
  if (count.left === 0 || markersIn(value) === 0) return value;
  if (!isRecord(value)) return (value as unknown[]).map((element) => unmarked(element, count)) as Value;
  const inner = "content" in value ? { ...value, content: unmarked(value.content, count) } : value;
  const { cache_control, ...rest } = inner;
  if (!cache_control || count.left === 0) return inner;
  count.left--;
  return rest as Value;
}
