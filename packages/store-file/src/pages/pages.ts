import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Conversation } from "@contextfold/core";
import type { AssertHeld } from "../disk/lock.ts";
import { MEBIBYTE, statOf } from "../disk/read.ts";
import { writeText } from "../disk/write.ts";
import type { Log } from "../log/log.ts";
import { type Change, type Header, itemsAndBoundaries } from "../log/records.ts";
import { readStamp, type Stamp, writeStamp } from "./stamp.ts";
import { renderState } from "./state.ts";
import { renderChange, renderOpening } from "./transcript.ts";

export const TRANSCRIPT = "transcript.md";
export const STATE = "state.md";
export const PAGE_DRAFT = ".page.tmp";

export interface Update {
  conversation: Conversation;
  header: Header;
  /** What has just been added to the log. */
  changes: readonly Change[];
  /** `undefined` to have the transcript written anew. */
  logBytesBefore: number | undefined;
}

export async function arePagesCurrent({ folder, bytes }: Log): Promise<boolean> {
  const { stamp, hasTranscript, hasState } = await survey(folder);
  return stamp.logBytes === bytes && hasTranscript && hasState;
}

/** Adds to the transcript, or writes it anew if it is not as it was left. Replaces the state if that has changed. */
export async function writePages(log: Log, update: Update, assertHeld: AssertHeld): Promise<void> {
  const { folder, thread } = log;
  const { conversation, header, changes, logBytesBefore } = update;
  const { stamp, hasTranscript, hasState } = await survey(folder);
  const replace = async (page: string, text: string | Iterable<string>): Promise<void> => {
    const draft = join(folder, PAGE_DRAFT);
    assertHeld();
    await rm(draft, { force: true });
    await writeText(draft, text, "create", { flush: true });
    await rename(draft, join(folder, page));
  };

  if (hasTranscript && logBytesBefore !== undefined && stamp.logBytes === logBytesBefore) {
    assertHeld();
    await writeText(join(folder, TRANSCRIPT), render("", changes, conversation), "append");
  } else {
    const all = itemsAndBoundaries(0, conversation.entries.length, thread.boundaries);
    await replace(TRANSCRIPT, render(renderOpening(header), all, conversation));
  }

  // A request that set out before the last compaction, or whose checkpoint has expired, has nothing newer to show.
  const id = conversation.checkpoint?.id;
  const isNewState = !hasState || (id !== stamp.checkpoint && id === thread.boundaries.at(-1)?.id);
  if (isNewState) await replace(STATE, renderState(header, conversation.checkpoint));

  await writeStamp(folder, {
    logBytes: log.bytes,
    items: thread.keys.length,
    compactions: thread.boundaries.length,
    transcriptBytes: await sizeOf(folder, TRANSCRIPT),
    stateBytes: await sizeOf(folder, STATE),
    checkpoint: isNewState ? id : stamp.checkpoint,
  });
}

async function survey(
  folder: string,
): Promise<{ stamp: Partial<Stamp>; hasTranscript: boolean; hasState: boolean }> {
  const [stamp, transcript, state] = await Promise.all([
    readStamp(folder),
    sizeOf(folder, TRANSCRIPT),
    sizeOf(folder, STATE),
  ]);
  return {
    stamp,
    hasTranscript: transcript !== undefined && transcript === stamp.transcriptBytes,
    hasState: state !== undefined && state === stamp.stateBytes,
  };
}

async function sizeOf(folder: string, page: string): Promise<number | undefined> {
  const stats = await statOf(join(folder, page));
  return stats?.isFile() ? stats.size : undefined;
}

function* render(opening: string, changes: readonly Change[], conversation: Conversation): Generator<string> {
  let text = opening;
  for (const change of changes) {
    text += renderChange(change, conversation);
    if (text.length < MEBIBYTE) continue;
    yield text;
    text = "";
  }
  yield text;
}
