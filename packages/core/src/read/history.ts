import type { Envelope } from "../contracts/format.ts";
import { CompactionError } from "../errors.ts";
import type { Kernel } from "../kernel.ts";
import { estimateValue } from "../measure/parts.ts";
import { offersRecall } from "../recall/definition.ts";
import { fingerprint } from "../support/hash.ts";
import { isRecord } from "../support/values.ts";
import type { Entry } from "./entry.ts";
import type { Reader } from "./reader.ts";

/** One request as it stood when the caller handed it in. */
export interface History<Request, Item> {
  request: Request;
  envelope: Envelope<Item>;
  reader: Reader<Item>;
  entries: readonly Entry<Item>[];
  /** `keys[n]` addresses the first `n + 1` items. */
  keys: readonly string[];
  namespace: string | undefined;
  /** The key of the empty history, which stands for the format and the namespace. */
  root: string;
  /** The key of the whole history. */
  key: string;
  pins: ReadonlySet<number>;
  /** The index of the current request, or -1. */
  current: number;
  preambleTokens: number;
  offersRecall: boolean;
}

/** Synchronous, so that a caller who goes on changing the history cannot change what was read. */
export function readHistory<Request, Item>(
  kernel: Kernel<Request, Item>,
  request: Request,
): History<Request, Item> {
  const { settings } = kernel;
  const { format } = kernel.provider;
  let envelope: Envelope<Item>;
  let preambleTokens: number;
  try {
    if (!isRecord(request)) throw new Error("it must be an object");
    envelope = format.read(request);
    preambleTokens = envelope.preamble.reduce((total: number, value) => total + estimateValue(value), 0);
  } catch (cause) {
    throw unreadable(`The request is not valid for ${format.name}`, cause);
  }

  const reader = kernel.readerFor(envelope.tariff);
  const namespace = settings.namespace(request);
  const root = fingerprint([format.name, namespace]);
  const entries: Entry<Item>[] = [];
  const keys: string[] = [];
  try {
    reader.readAll(envelope.items, root, entries, keys);
  } catch (cause) {
    throw unreadable(`Item ${entries.length} is not valid for ${format.name}`, cause);
  }

  const pins = new Set<number>();
  if (settings.pin) {
    for (const [index, entry] of entries.entries()) {
      if (settings.pin(entry.item, index) && !isOurs(entry)) pins.add(index);
    }
  }
  const current = entries.findLastIndex((entry) => entry.isRequest);
  return {
    request: { ...request },
    envelope,
    reader,
    entries,
    keys,
    namespace,
    root,
    key: keys.at(-1) ?? root,
    pins,
    current,
    preambleTokens,
    offersRecall: offersRecall(envelope.preamble),
  };
}

// A pinned record would pile up, since each compaction writes a new one that holds the old.
function isOurs(entry: Entry): boolean {
  return entry.blocks.length > 0 && entry.blocks.every(Boolean);
}

function unreadable(place: string, cause: unknown): CompactionError {
  const reason = cause instanceof Error ? cause.message : "it could not be read";
  return new CompactionError("invalid-request", `${place}: ${reason}.`, { cause });
}
