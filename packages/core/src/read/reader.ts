import type { Format, PartEdits } from "../contracts/format.ts";
import { fingerprint, sha256 } from "../support/hash.ts";
import { Entry } from "./entry.ts";
import { areUnchanged, isUnchanged, type Snapshot, takeSnapshot } from "./snapshot.ts";

interface Memo<Item> {
  entry: Entry<Item>;
  snapshot: Snapshot;
  /** The keys of the history before and with this item, where it was last seen. */
  previous: string;
  key: string;
  derived?: { edits: PartEdits | undefined; stripped: boolean; entry: Entry<Item> };
}

export interface Reading<Item> {
  entries: Entry<Item>[];
  keys: string[];
}

/** Neighbours that have come twice are checked in one sweep, since a look-up for each is most of a warm turn. */
interface Batch<Item> extends Reading<Item> {
  previous: string;
  snapshot: Snapshot;
}
const BATCH = 64;

/** Turns items into entries, and remembers them for as long as the caller holds the items. */
export class Reader<Item> {
  readonly format: Format<unknown, Item>;
  readonly #tariff: string | undefined;
  readonly #memos = new WeakMap<object, Memo<Item>>();
  readonly #batches = new WeakMap<object, Batch<Item>>();

  constructor(format: Format<unknown, Item>, tariff: string | undefined) {
    this.format = format;
    this.#tariff = tariff;
  }

  read(item: Item): Entry<Item> {
    return this.#memo(item).entry;
  }

  /** Appends the entries of a history and their keys, which start from `root`, to `read`. */
  readAll(items: readonly Item[], root: string, read: Reading<Item>): void {
    for (let start = 0; start < items.length; start += BATCH) {
      const batch = this.#batches.get(Object(items[start]));
      const previous = read.keys.at(-1) ?? root;
      if (batch?.previous === previous && areUnchanged(items, start, start + BATCH, batch.snapshot)) {
        read.entries.push(...batch.entries);
        read.keys.push(...batch.keys);
      } else this.#readBatch(items.slice(start, start + BATCH), previous, read);
    }
  }

  #readBatch(items: readonly Item[], previous: string, { entries, keys }: Reading<Item>): void {
    let key = previous;
    let isSettled = items.length === BATCH;
    for (const item of items) {
      const memo = this.#memo(item);
      if (memo.previous !== key) {
        isSettled = false;
        memo.previous = key;
        // Instructions are always sent as they stand, so a timestamp in them need not lose the checkpoint.
        memo.key = sha256(key + (memo.entry.role === "system" ? "system" : memo.entry.hash));
      }
      key = memo.key;
      entries.push(memo.entry);
      keys.push(key);
    }
    const first = Object(items[0]);
    if (!isSettled) this.#batches.delete(first);
    else {
      const snapshot = takeSnapshot(...items);
      this.#batches.set(first, {
        previous,
        snapshot,
        entries: entries.slice(-BATCH),
        keys: keys.slice(-BATCH),
      });
    }
  }

  /** The entry after edits and, if `stripped`, without reasoning; `undefined` if nothing is left of it. */
  derive(entry: Entry<Item>, edits: PartEdits | undefined, stripped: boolean): Entry<Item> | undefined {
    const memo = this.#memos.get(Object(entry.item));
    const known = memo?.entry === entry ? memo.derived : undefined;
    // The caller was handed the derived item, and may have changed it since.
    if (
      known &&
      known.edits === edits &&
      known.stripped === stripped &&
      this.read(known.entry.item) === known.entry
    ) {
      return known.entry;
    }

    let item = edits ? this.format.edit(entry.item, edits) : entry.item;
    if (stripped && item !== undefined && this.format.stripReasoning) item = this.format.stripReasoning(item);
    if (item === undefined) return undefined;
    if (item === entry.item) return entry;
    const derived = this.read(item);
    if (memo?.entry === entry) memo.derived = { edits, stripped, entry: derived };
    return derived;
  }

  #memo(item: Item): Memo<Item> {
    const known = this.#memos.get(Object(item));
    if (known && isUnchanged(item, known.snapshot)) return known;

    const format = this.format;
    const snapshot = takeSnapshot(item);
    const description = format.describe(item, this.#tariff);
    const hash = fingerprint(format.canonical?.(item) ?? item, format.cacheMarkers);
    const memo = { entry: new Entry(item, description, hash), snapshot, previous: "", key: "" };
    this.#memos.set(Object(item), memo);
    return memo;
  }
}
