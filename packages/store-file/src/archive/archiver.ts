import { join } from "node:path";
import type { Conversation, Store } from "@contextfold/core";
import { explain, failure } from "../disk/failure.ts";
import { withLock } from "../disk/lock.ts";
import type { Paths } from "../disk/paths.ts";
import { MEBIBYTE } from "../disk/read.ts";
import type { Log } from "../log/log.ts";
import { type Marked, withMarks } from "../log/marks.ts";
import { type Header, VERSION } from "../log/records.ts";
import type { ArchiveOptions } from "../options.ts";
import { arePagesCurrent, STATE, TRANSCRIPT, writePages } from "../pages/pages.ts";
import { Locator } from "./locator.ts";
import { Logs } from "./logs.ts";
import { idOf, titleOf } from "./names.ts";
import { changesFor, recordsOf, relate } from "./plan.ts";

const MAX_ATTEMPTS = 100;

/** The store's `archive` method. */
export function archiver(
  paths: Paths,
  { note = false, segmentBytes = 16 * MEBIBYTE }: ArchiveOptions,
): NonNullable<Store["archive"]> {
  const logs = new Logs(paths.archive);
  const locator = new Locator(paths, logs);

  /** Resolves to `false` if another conversation has gone on in the folder meanwhile. */
  async function update(log: Log, conversation: Marked, signal: AbortSignal | undefined): Promise<boolean> {
    const { kind, shared } = relate(log.thread, conversation);
    if (kind !== "continues") return kind === "earlier";
    if (changesFor(log.thread, conversation, shared).length === 0 && (await arePagesCurrent(log)))
      return true;

    return withLock(join(paths.locks, idOf(log.folder)), signal, async (assertHeld) => {
      await log.mend(assertHeld);
      const { thread, bytes } = log;
      const { kind, shared } = relate(thread, conversation);
      if (kind !== "continues") return kind === "earlier";
      const changes = changesFor(thread, conversation, shared);
      const header = thread.header ?? headerOf(conversation);
      // The transcript still shows what damage has cut off, so adding to it would say that twice.
      const logBytesBefore = thread.stranded.size > 0 ? undefined : bytes;
      if (changes.length > 0)
        await log.append(
          header,
          recordsOf(changes, conversation, thread.keys.at(-1)),
          segmentBytes,
          assertHeld,
        );
      await writePages(log, { conversation, header, changes, logBytesBefore }, assertHeld);
      return true;
    });
  }

  async function archive(conversation: Marked, signal: AbortSignal | undefined): Promise<string | undefined> {
    if (conversation.entries.every(({ role }) => role === "system")) return undefined;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const name = await locator.folderFor(conversation, signal);
      if (!name || !(await logs.use(name, (log) => update(log, conversation, signal)))) continue;
      return note ? noteFor(join(paths.archive, name)) : undefined;
    }
    throw failure(`Other conversations took this one's place in the archive ${MAX_ATTEMPTS} times.`);
  }

  return (conversation, call) =>
    archive(withMarks(conversation), call?.signal).catch((error: unknown) => {
      call?.signal?.throwIfAborted();
      throw explain(`The archive in ${paths.root} could not be written`, error);
    });
}

function headerOf(conversation: Conversation): Header {
  const { format, namespace = null } = conversation;
  const time = new Date().toISOString();
  return { type: "header", version: VERSION, format, namespace, title: titleOf(conversation), time };
}

function noteFor(folder: string): string {
  return [
    `The state of this conversation is kept in ${join(folder, STATE)}`,
    `Its full transcript, with all that was removed here, is in ${join(folder, TRANSCRIPT)}`,
    "Both files are written automatically. You may read them, but need not and should not write to them.",
  ].join("\n");
}
