import type { Format, PartEdits } from "../contracts/format.ts";
import { fingerprint, sha256 } from "../support/hash.ts";
import { Entry } from "./entry.ts";
import { isUnchanged, type Snapshot, takeSnapshot } from "./snapshot.ts";

interface Memo<Item> {
  entry: Entry<Item>;
  snapshot: Snapshot;
  /** The keys of the history before and with this item, where it was last seen. */
  previous: string;
  key: string;
}

interface Derived<Item> {
  edits: PartEdits | undefined;
  stripped: boolean;
  entry: Entry<Item>;
}

/** A history is remembered in batches, since a weak map with an entry for each item is slow to fill and to search. */
const BATCH = 64;

/** Turns items into entries, and remembers them for as long as the caller holds the items. */
export class Reader<Item> {
  readonly format: Format<unknown, Item>;
  readonly #tariff: string | undefined;
  /** By their last item: many conversations share their first. */
  readonly #batches = new WeakMap<object, Memo<Item>[]>();
  /** All but the batches of a history that is seen for the first time. */
  readonly #memos = new WeakMap<object, Memo<Item>>();
  readonly #derived = new WeakMap<Entry<Item>, Derived<Item>>();
  readonly #messages = new WeakMap<object, Map<string, Entry<Item>>>();

  constructor(format: Format<unknown, Item>, tariff: string | undefined) {
    this.format = format;
    this.#tariff = tariff;
  }

  read(item: Item): Entry<Item> {
    return this.#memo(item, true).entry;
  }

  /** Appends the entries of a history, and their keys from `root` on. After a failure, they end before its item. */
  readAll(items: readonly Item[], root: string, entries: Entry<Item>[], keys: string[]): void {
    // A history that comes back with its items elsewhere, as a sliding window does, will miss its batches again.
    const isKnown = items
      .slice(-4 * BATCH)
      .some((item) => this.#memos.has(Object(item)) || this.#batches.has(Object(item)));
    let key = root;
    for (let start = 0; start < items.length; start += BATCH) {
      const batch = start + BATCH <= items.length ? this.#batchEndingIn(items[start + BATCH - 1]) : undefined;
      for (let index = start; index < Math.min(start + BATCH, items.length); index++) {
        const item = items[index] as Item;
        let memo = batch?.[index - start];
        if (!memo || !isUnchanged(item, memo.snapshot)) memo = this.#memo(item, isKnown || !batch);
        if (batch) batch[index - start] = memo;
        if (!Object.is(memo.previous, key)) {
          memo.previous = key;
          // Instructions are always sent as they stand, so a timestamp in them need not lose the checkpoint.
          memo.key = sha256(key + (memo.entry.role === "system" ? "system" : memo.entry.hash));
        }
        key = memo.key;
        entries.push(memo.entry);
        keys.push(key);
      }
    }
  }

  /** A user message of ours. It is read once for as long as `owner` lives, since a record is long. */
  message(text: string, owner: object): Entry<Item> {
    const own = this.#messages.get(owner) ?? new Map<string, Entry<Item>>();
    const known = own.get(text);
    if (known && this.#isIntact(known)) return known;
    const entry = this.read(this.format.message("user", text));
    this.#messages.set(owner, own.set(text, entry));
    return entry;
  }

  /** The entry after edits and, if `stripped`, without reasoning; `undefined` if nothing is left of it. */
  derive(entry: Entry<Item>, edits: PartEdits | undefined, stripped: boolean): Entry<Item> | undefined {
    const known = this.#derived.get(entry);
    if (known && known.edits === edits && known.stripped === stripped && this.#isIntact(known.entry))
      return known.entry;

    let item = edits ? this.format.edit(entry.item, edits) : entry.item;
    if (stripped && item !== undefined && this.format.stripReasoning) item = this.format.stripReasoning(item);
    if (item === undefined) return undefined;
    if (item === entry.item) return entry;
    const derived = this.read(item);
    this.#derived.set(entry, { edits, stripped, entry: derived });
    return derived;
  }

  /** The caller was handed the items that we made, and may have changed them since. */
  #isIntact(entry: Entry<Item>): boolean {
    return this.read(entry.item) === entry;
  }

  #batchEndingIn(last: Item | undefined): Memo<Item>[] {
    const batch = this.#batches.get(Object(last)) ?? [];
    this.#batches.set(Object(last), batch);
    return batch;
  }

  #memo(item: Item, isRemembered: boolean): Memo<Item> {
    const known = this.#memos.get(Object(item));
    if (known && isUnchanged(item, known.snapshot)) return known;

    const format = this.format;
    const snapshot = takeSnapshot(item);
    const description = format.describe(item, this.#tariff);
    const hash = fingerprint(format.canonical?.(item) ?? item, format.cacheMarkers);
    const memo = { entry: new Entry(item, description, hash), snapshot, previous: "", key: "" };
    if (isRemembered) this.#memos.set(Object(item), memo);
    return memo;
  }
}
