import type { ErrorKind } from "../contracts/provider.ts";
import { tokensOf } from "../measure/size.ts";
import type { Entry } from "../read/entry.ts";
import type { Warn } from "../report.ts";
import type { Ready } from "../send/ready.ts";
import { unwrap } from "../send/unwrap.ts";
import { runOfItems, runOfReply, turnOff } from "./follow.ts";

/** A server that loses this many chains of one conversation in a row keeps none. */
const MAX_LOSSES = 3;
const FOR_GOOD =
  /data retention|\bzdr\b|unsupported|not support|unknown|unrecognized|not (?:permitted|allowed)/i;
/** A count within this factor of the prediction is taken to be real. */
const CREDIBLE = 2;
/** However frugal the tokenizer, a count rises by this share of the estimate of what was added. */
const SMALLEST_RISE = 0.25;

/** Remembers what the provider now holds, for the next request to go on from. */
export function recordLink<Request, Item>(sent: Ready<Request, Item>, reply: unknown): void {
  const { kernel, history, view, position } = sent;
  const { id, items } = (position && kernel.provider.chain?.read(reply)) ?? {};
  const entries = items && readReply(sent, items);
  if (!position || !id || !entries?.length) return;

  const reported = kernel.provider.usage?.(reply)?.inputTokens ?? 0;
  // After the provider's own compaction, its count no longer follows the view.
  const isCredible =
    Math.max(reported / view.tokens, view.tokens / reported) <= CREDIBLE &&
    !entries.some((entry) => entry.has("native"));
  kernel.chains.add({
    key: history.key,
    id,
    model: history.envelope.model,
    checkpoint: view.checkpoint,
    seen: runOfItems(view.entries),
    reply: runOfReply(entries),
    reported: isCredible ? reported : undefined,
    losses: position.link?.isLost ? position.link.losses + 1 : 0,
  });
}

function readReply<Request, Item>(
  sent: Ready<Request, Item>,
  items: readonly Item[],
): Entry<Item>[] | undefined {
  try {
    return items.map((item) => sent.history.reader.read(item));
  } catch {
    // A reply that cannot be read is still the caller's. It only starts no chain.
    return undefined;
  }
}

/** Whether the server answered the new items alone, as if there were no id. */
export function wasIgnored<Request, Item>(sent: Ready<Request, Item>, reply: unknown): boolean {
  const { kernel, history, view, position } = sent;
  if (!position?.link || !position.unseen) return false;
  const { previous, items = [] } = kernel.provider.chain?.read(reply) ?? {};
  const reported = kernel.provider.usage?.(reply)?.inputTokens;
  const before = position.link.reported;
  // A count also falls when the provider compacts, or stops reading old reasoning.
  const mayFall = view.live < view.estimate || readReply(sent, items)?.some((entry) => entry.has("native"));
  if (!reported || before === undefined || mayFall) return previous === null;

  const added = kernel.models.density(history.envelope.model).ratio * tokensOf(position.unseen);
  if (previous === null) return reported < before + added;
  // Some servers repeat the id that they ignore. The very same count twice is a made-up one.
  return reported < before + SMALLEST_RISE * added && reported !== before;
}

/** Gives up the link if it is what the error is about. Returns whether the whole view should be sent instead. */
export function dropLostLink<Request, Item>(
  sent: Ready<Request, Item>,
  { error, kind }: { error: unknown; kind: ErrorKind },
  warn: Warn,
): boolean {
  const { link, unseen } = sent.position ?? {};
  if (!link || !unseen) return false;
  const layers = unwrap(error);
  const text = layers.map((layer) => layer.text).join("\n");
  const namesChain = text.includes(link.id) || /previous[ _]/i.test(text);
  // Servers word a lost chain in many ways, and the full replay shows whether anything else is wrong.
  const isLost =
    kind === "chain-lost" ||
    kind === "invalid-history" ||
    (kind === "other" && (namesChain || layers.some(({ status }) => status === 404)));
  if (!isLost) return false;

  link.isLost = true;
  if ((kind === "chain-lost" || namesChain) && FOR_GOOD.test(text))
    turnOff(sent, "the provider refuses to go on from an earlier reply", warn);
  else if (link.losses + 1 >= MAX_LOSSES)
    turnOff(sent, "the provider keeps losing its earlier replies", warn);
  return true;
}
