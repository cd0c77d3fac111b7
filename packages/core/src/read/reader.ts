import type { Format, PartEdits } from "../contracts/format.ts";
import { fingerprint, sha256 } from "../support/hash.ts";
import { Entry } from "./entry.ts";
import { isUnchanged, type Snapshot, takeSnapshot } from "./snapshot.ts";

interface Memo<Item> {
  entry: Entry<Item>;
  snapshot: Snapshot;
  link?: { previous: string; key: string };
  derived?: { edits: PartEdits | undefined; stripped: boolean; entry: Entry<Item> };
}

/** Turns items into entries, and remembers them for as long as the caller holds the items. */
export class Reader<Item> {
  readonly format: Format<unknown, Item>;
  readonly #tariff: string | undefined;
  readonly #memos = new WeakMap<object, Memo<Item>>();

  constructor(format: Format<unknown, Item>, tariff: string | undefined) {
    this.format = format;
    this.#tariff = tariff;
  }

  read(item: Item): Entry<Item> {
    return this.#memo(item).entry;
  }

  /** Reads the item that follows the history with key `previous`, and returns the key of the longer history. */
  readNext(item: Item, previous: string): { entry: Entry<Item>; key: string } {
    const memo = this.#memo(item);
    if (memo.link?.previous !== previous) {
      // Instructions are always sent as they stand, so a timestamp in them need not lose the checkpoint.
      const content = memo.entry.role === "system" ? "system" : memo.entry.hash;
      memo.link = { previous, key: sha256(previous + content) };
    }
    return { entry: memo.entry, key: memo.link.key };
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
    const memo = { entry: new Entry(item, description, hash), snapshot };
    this.#memos.set(Object(item), memo);
    return memo;
  }
}
