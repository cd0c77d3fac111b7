import { basename, join } from "node:path";
import { idOf } from "../archive/names.ts";
import { statOf } from "../disk/read.ts";
import { restoreItem } from "../log/items.ts";
import { Log } from "../log/log.ts";
import { linesOf, segmentName, segmentsIn } from "../log/read.ts";
import { type Header, UnreadableLog } from "../log/records.ts";
import { Thread } from "../log/thread.ts";
import { counted } from "../pages/markdown.ts";
import { readStamp, STAMP } from "../pages/stamp.ts";
import type { ArchivedCompaction, ArchivedConversation, LoadedConversation } from "./types.ts";

/** How many damaged lines are named one by one. */
const MAX_NAMED = 10;

interface Extent {
  segments: number[];
  bytes: number;
  updatedAt: string;
}

export async function load(folder: string, maxBytes: number): Promise<LoadedConversation> {
  const extent = await extentOf(folder);
  if (extent.bytes > maxBytes)
    throw new UnreadableLog(
      `has ${counted(extent.bytes, "byte")}, above the limit of ${counted(maxBytes, "byte")}`,
    );

  const thread = new Thread();
  const items: unknown[] = [];
  const compactions: ArchivedCompaction[] = [];
  const warnings: string[] = [];
  let damaged = 0;
  let stranded = 0;
  for (const segment of extent.segments) {
    let number = 0;
    for await (const { record, bytes, isBlank, isEnded } of linesOf(folder, segment)) {
      number++;
      if (isBlank) continue;
      if (!record) {
        const fault = isEnded ? "damaged" : "torn";
        if (++damaged <= MAX_NAMED)
          warnings.push(`Line ${number} of ${segmentName(segment)} is ${fault}, and was skipped.`);
      } else if (!thread.apply(record, bytes.length)) stranded++;
      else if (record.type === "item") items.push(restoreItem(record));
      else if (record.type === "revision") items[record.index] = restoreItem(record);
      else if (record.type === "drop") items.length = thread.keys.length;
      else if (record.type === "compaction") {
        const { id, revision, length, cut, summary, time } = record;
        compactions.push({ checkpoint: id, revision, length, cut, summary, time });
      }
    }
  }
  if (damaged > MAX_NAMED) warnings.push(`In all, ${counted(damaged, "line")} could not be read.`);
  if (stranded > 0)
    warnings.push(`Skipped ${counted(stranded, "line")} that did not follow from the lines before.`);
  if (!thread.header) warnings.push("The log has no header, so the format of its items is not known.");
  return {
    ...entryOf(folder, extent, thread.header, items.length, compactions.length),
    items,
    compactions,
    warnings,
  };
}

/** Reads one line of the log, unless a crash or an edit has left the stamp behind it. */
export async function describe(folder: string): Promise<ArchivedConversation> {
  const extent = await extentOf(folder);
  const { logBytes, items, compactions } = await readStamp(folder);
  const stampedAt = (await statOf(join(folder, STAMP)))?.mtime.getTime() ?? 0;
  if (logBytes === extent.bytes && stampedAt >= Date.parse(extent.updatedAt)) {
    for await (const { record } of linesOf(folder, extent.segments[0] ?? 1)) {
      if (record?.type !== "header") break;
      return entryOf(folder, extent, record, Number(items), Number(compactions));
    }
  }
  const log = new Log(folder);
  await log.catchUp();
  const { header, keys, boundaries } = log.thread;
  return entryOf(folder, extent, header, keys.length, boundaries.length);
}

async function extentOf(folder: string): Promise<Extent> {
  const segments = await segmentsIn(folder);
  let bytes = 0;
  let updatedAt = new Date(0);
  for (const segment of segments) {
    const stats = await statOf(join(folder, segmentName(segment)));
    bytes += stats?.size ?? 0;
    if (stats && stats.mtime > updatedAt) updatedAt = stats.mtime;
  }
  return { segments, bytes, updatedAt: updatedAt.toISOString() };
}

function entryOf(
  path: string,
  { bytes, updatedAt }: Extent,
  header: Header | undefined,
  itemCount: number,
  compactionCount: number,
): ArchivedConversation {
  const { title = "", format = "unknown", namespace, time: createdAt = updatedAt } = header ?? {};
  const name = basename(path);
  const counts = { itemCount, compactionCount, bytes };
  return {
    name,
    id: idOf(name),
    path,
    title,
    format,
    namespace: namespace ?? undefined,
    createdAt,
    updatedAt,
    ...counts,
  };
}
