import { unwrap } from "../classify/unwrap.ts";
import type { ErrorKind } from "../contracts/provider.ts";
import type { Warn } from "../report.ts";
import type { Ready } from "../send/ready.ts";
import { readReply, runOfItems, runOfReply, turnOff } from "./follow.ts";
import { scaleOf } from "./ignored.ts";

/** A server that loses this many chains of one conversation in a row keeps none. */
const MAX_LOSSES = 3;
const FOR_GOOD =
  /data retention|\bzdr\b|unsupported|not support|(?:unknown|unrecognized) (?:request )?(?:param|field|argument|name)|not (?:permitted|allowed)/i;
const LOST_STATUSES: readonly unknown[] = [400, 404, 410, 422];

/** Remembers what the provider now holds, for the next request to go on from. */
export function recordLink<Request, Item>(sent: Ready<Request, Item>, reply: unknown): void {
  const { kernel, history, view, position } = sent;
  const { id, items } = (position && kernel.provider.chain?.read(reply)) ?? {};
  const entries = items && readReply(sent, items);
  if (!position || !id || !entries?.length) return;

  kernel.chains.add({
    key: history.key,
    id,
    model: history.envelope.model,
    checkpoint: view.checkpoint,
    seen: runOfItems(view.entries),
    reply: runOfReply(entries),
    // Only a request that was sent whole shows how the server counts.
    scale: position.unseen ? position.link?.scale : scaleOf(sent, reply),
    losses: position.link?.isLost ? position.link.losses + 1 : 0,
  });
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
    (kind === "other" && (namesChain || layers.some(({ status }) => LOST_STATUSES.includes(status))));
  if (!isLost) return false;

  link.isLost = true;
  if ((kind === "chain-lost" || namesChain) && FOR_GOOD.test(text))
    turnOff(sent, "the provider refuses to go on from an earlier reply", warn);
  else if (link.losses + 1 >= MAX_LOSSES)
    turnOff(sent, "the provider keeps losing its earlier replies", warn);
  return true;
}
