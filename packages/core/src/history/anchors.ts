// A key is chained from the first item, so any change to the history changes all keys after it. An anchor depends
// only on a few of the model's own items, so it survives such changes. It is a hint: what it finds must be checked.

import { contentOf } from "../tokens/parts.ts";
import { sha256 } from "../util/hash.ts";
import { at } from "../util/values.ts";
import type { Entry } from "./entry.ts";

export interface Anchor {
  /** The index of the last item that it depends on. */
  item: number;
  key: string;
}

/** Only this many of the model's newest items get an anchor, so that the cost does not grow with the history. */
const MAX_ANCHORS = 256;
const ITEMS_PER_ANCHOR = 3;
const OPENING_LENGTH = 100;

/** An anchor is cached with the key of its item, which covers all that it depends on. */
const cache = new WeakMap<Entry, { under: string | undefined; anchor: Anchor }>();

/** The anchors of a history, newest first. */
export function findAnchors(entries: readonly Entry[], keys: readonly string[], root: string): Anchor[] {
  const items: number[] = [];
  for (let item = entries.length - 1; item >= 0 && items.length < MAX_ANCHORS + ITEMS_PER_ANCHOR; item--) {
    const { role, characters } = at(entries, item);
    if (role === "assistant" && characters > 0) items.push(item);
  }
  return items.slice(0, MAX_ANCHORS).map((item, position) => {
    const entry = at(entries, item);
    const known = cache.get(entry);
    if (known && known.under === keys[item]) return known.anchor;
    let text = `anchor ${root}`;
    for (const earlier of items.slice(position, position + ITEMS_PER_ANCHOR)) {
      for (const part of at(entries, earlier).parts) {
        const content = contentOf(part);
        if (content) text += `\n${content.length} ${content.slice(0, OPENING_LENGTH)}`;
      }
    }
    const anchor = { item, key: sha256(text) };
    cache.set(entry, { under: keys[item], anchor });
    return anchor;
  });
}

/** The keys of a history with its anchors among them. Each anchor comes just before the key of its item. */
export function keysWithAnchors(keys: readonly string[], anchors: readonly Anchor[]): string[] {
  let next = anchors.length - 1;
  const first = anchors[next]?.item ?? keys.length;
  const merged = keys.slice(0, first);
  for (let item = first; item < keys.length; item++) {
    if (anchors[next]?.item === item) merged.push(at(anchors, next--).key);
    merged.push(at(keys, item));
  }
  return merged;
}
