import { valueAt } from "@contextfold/core/adapter";
import { type Annotated, changeHolders, optionOf, withoutOption } from "./metadata.ts";
import { partsOf } from "./parts.ts";
import type { Message, MessagePart, Params } from "./sdk-types.ts";

const NAMES = ["cacheControl", "cache_control"];
const MAX_MARKERS = 4;

/** The names of the cache markers of Anthropic, Bedrock and OpenAI. */
export const CACHE_MARKERS: readonly string[] = [...NAMES, "cachePoint", "promptCacheBreakpoint"];

/**
 * Leaves out the oldest of Anthropic's markers in the conversation, whose prefixes the later ones cover. The provider
 * would leave out the newest, and the cache would stop growing.
 */
export function limitMarkers(params: Params): Params {
  const counts = params.prompt.map(markersIn);
  const elsewhere = [params, ...(params.tools ?? [])].filter(
    (holder) => "providerOptions" in holder && isMarked(holder),
  );
  let excess = counts.reduce((total, count) => total + count, elsewhere.length) - MAX_MARKERS;
  if (excess <= 0) return params;

  // The newest marker always stays. If there are still too many, the system messages lose theirs.
  const marked = [...params.prompt.entries()].filter(([index]) => counts[index]);
  const isInstruction = ([, { role }]: [number, Message]): number => Number(role === "system");
  const older = marked.slice(0, -1).sort((one, other) => isInstruction(one) - isInstruction(other));
  const prompt = [...params.prompt];
  for (const [index, message] of older) {
    if (excess <= 0) break;
    prompt[index] = unmarked(message);
    excess -= counts[index] ?? 0;
  }
  return older.length > 0 ? { ...params, prompt } : params;
}

const FIVE_MINUTES = 5 * 60 * 1000;

export function cacheLifetime(params: Params): number | undefined {
  const inPrompt = params.prompt.flatMap((message) => [...partsOf(message).flatMap(holdersIn), message]);
  const holders = [...(params.tools ?? []), ...inPrompt, params] as Annotated[];
  const marker = optionOf(
    holders.findLast((holder) => optionOf(holder, ...CACHE_MARKERS)) ?? {},
    ...CACHE_MARKERS,
  );
  return marker ? FIVE_MINUTES * (valueAt(marker, "ttl") === "1h" ? 12 : 1) : undefined;
}

/** Marks the last of the opening system messages, and the last message. */
export function markCache(params: Params, lifetimeMs: number): Params {
  if (isMarked(params)) return params;
  const cacheControl = { type: "ephemeral", ...(lifetimeMs > FIVE_MINUTES && { ttl: "1h" }) };
  // Lifetimes may only get shorter, so none of our markers may come before one of the caller's.
  const isUnmarked = params.prompt.every((message) => markersIn(message) === 0);
  const instructions = isUnmarked ? params.prompt.findIndex(({ role }) => role !== "system") - 1 : -1;
  const ends = [instructions, params.prompt.length - 1];
  const prompt = params.prompt.map((message, index) => {
    if (!ends.includes(index) || markersIn(message) > 0) return message;
    const anthropic = { ...message.providerOptions?.anthropic, cacheControl };
    return { ...message, providerOptions: { ...message.providerOptions, anthropic } };
  });
  return { ...params, prompt };
}

function isMarked(holder: Annotated): boolean {
  return optionOf(holder, ...NAMES) !== undefined;
}

/** A marker on a message stands for one on its last part. */
function markersIn(message: Message): number {
  const parts = partsOf(message);
  return parts.filter(
    (part, index) => holdersIn(part).some(isMarked) || (index === parts.length - 1 && isMarked(message)),
  ).length;
}

function holdersIn(part: MessagePart): readonly Annotated[] {
  if (part.type !== "tool-result") return [part];
  return part.output.type === "content" ? [part, ...part.output.value] : [part, part.output];
}

function unmarked(message: Message): Message {
  const bare = <Holder extends Annotated>(holder: Holder): Holder => withoutOption(holder, ...NAMES);
  if (message.role === "system") return bare(message);
  const content = message.content.map((part) => changeHolders(part, bare));
  return { ...bare(message), content } as Message;
}
