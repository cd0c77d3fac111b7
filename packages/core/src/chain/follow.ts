import type { Description } from "../contracts/parts.ts";
import type { Entry } from "../read/entry.ts";
import type { Warn } from "../report.ts";
import type { Standing } from "../run/job.ts";
import { fingerprint, sha256 } from "../support/hash.ts";
import type { Link, Run } from "./chains.ts";

/** Where a request stands in a chain. */
export interface Position<Item> {
  /** The link that the view extends, also if the provider has lost it. */
  link: Link | undefined;
  /** The items to send after that link; `undefined` if the whole view has to go. */
  unseen: readonly Entry<Item>[] | undefined;
}

/** `undefined` if the request takes no part in a chain. */
export function findPosition<Request, Item>(
  standing: Standing<Request, Item>,
  warn: Warn,
): Position<Item> | undefined {
  const { kernel, history, view } = standing;
  const { chain } = kernel.provider;
  if (!kernel.settings.chain || kernel.chains.isOff || history.envelope.remote) return undefined;
  if (!chain) {
    turnOff(standing, "this API has no way to refer to an earlier reply", warn);
    return undefined;
  }
  if (!chain.isStored(history.request)) return undefined;

  const lastTurn = history.entries.findLastIndex(({ role }) => role === "assistant");
  const link = kernel.chains.find(history.keys, lastTurn);
  if (!link || link.checkpoint !== view.checkpoint || link.model !== history.envelope.model)
    return { link: undefined, unseen: undefined };

  const end = link.seen.length + link.reply.length;
  const unseen = view.entries.slice(end);
  const isExtended =
    unseen.length > 0 &&
    // A turn that the provider did not write is the mark of an edit.
    unseen.every(({ role }) => role !== "assistant") &&
    runOfItems(view.entries.slice(0, link.seen.length)).hash === link.seen.hash &&
    runOfReply(view.entries.slice(link.seen.length, end)).hash === link.reply.hash;
  return { link: isExtended ? link : undefined, unseen: isExtended && !link.isLost ? unseen : undefined };
}

export function turnOff<Request, Item>(
  { kernel: { chains } }: Standing<Request, Item>,
  reason: string,
  warn: Warn,
): void {
  if (!chains.isOff) warn("chain-off", `Whole views are sent from now on, since ${reason}.`);
  chains.isOff = true;
}

export function runOfItems(entries: readonly Entry[]): Run {
  return { length: entries.length, hash: sha256(entries.map(({ hash }) => hash).join("")) };
}

/** Goes by what the items say, since callers replay a reply with or without its ids and the SDK's additions. */
export function runOfReply(items: readonly Description[]): Run {
  return { length: items.length, hash: fingerprint(items.map(({ role, parts }) => [role, parts])) };
}

export function readReply<Request, Item>(
  sent: Standing<Request, Item>,
  items: readonly Item[],
): Entry<Item>[] | undefined {
  try {
    return items.map((item) => sent.history.reader.read(item));
  } catch {
    // A reply that cannot be read is still the caller's. It only starts no chain.
    return undefined;
  }
}
