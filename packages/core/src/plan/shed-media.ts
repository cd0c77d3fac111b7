import { contentOf, mediaOf } from "../measure/parts.ts";
import type { MediaLoad } from "../measure/size.ts";
import type { Edit, Layout } from "../project/layout.ts";
import { sum } from "../support/values.ts";
import type { Outline } from "./outline.ts";
import { isEditable, outputNewestFirst, withoutMedia } from "./prune.ts";

export function exceeds(load: MediaLoad, limit: MediaLoad | undefined): boolean {
  return limit !== undefined && (load.bytes > limit.bytes || load.count > limit.count);
}

/**
 * Removes the oldest media, and no text, until a quarter of `limit` is left. Media that the model has not
 * seen may use all of the limit.
 */
export function planShedMedia(outline: Outline, layout: Layout, limit: MediaLoad): Edit[] {
  const target = { bytes: limit.bytes / 4, count: limit.count / 4 };
  const load = { bytes: 0, count: 0 };
  const edits: Edit[] = [];
  for (const { item, index, part } of outputNewestFirst(outline, layout)) {
    const media = mediaOf(part);
    if (media.length === 0 || layout.edits[item]?.[index] !== undefined) continue;
    load.bytes += sum(media, ({ bytes }) => bytes);
    load.count += media.length;
    if (isEditable(outline, item, part) && exceeds(load, item >= outline.unreadFrom ? limit : target)) {
      edits.push({ item, index, text: withoutMedia(contentOf(part), media, item) });
    }
  }
  return edits;
}
