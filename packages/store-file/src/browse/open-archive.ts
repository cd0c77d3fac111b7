import { rm } from "node:fs/promises";
import { join } from "node:path";
import { CompactionError } from "@contextfold/core";
import { checkOptions } from "@contextfold/core/adapter";
import { idOf, NAME } from "../archive/names.ts";
import { removePointersTo } from "../archive/pointers.ts";
import { removeCheckpoints } from "../cache/checkpoints.ts";
import { explain, failure } from "../disk/failure.ts";
import { withLock } from "../disk/lock.ts";
import { type Paths, pathsIn } from "../disk/paths.ts";
import { MEBIBYTE, namesIn, statOf } from "../disk/read.ts";
import { removeIfEmpty } from "../disk/write.ts";
import { keyOn, linesOf, segmentName, segmentsIn } from "../log/read.ts";
import { UnreadableLog } from "../log/records.ts";
import { checkDirAnd, limit } from "../options.ts";
import { PAGE_DRAFT, STATE, TRANSCRIPT } from "../pages/pages.ts";
import { STAMP } from "../pages/stamp.ts";
import { describe, load } from "./load.ts";
import type { Archive, ArchivedConversation } from "./types.ts";

/** The conversations that a file store has archived in `dir`. It may be writing meanwhile. */
export function openArchive(options: { dir: string }): Archive {
  checkDirAnd({}, options);
  const paths = pathsIn(options.dir);
  const failed = (action: string) => (error: unknown) => {
    if (error instanceof UnreadableLog) throw failure(`The conversation's log ${error.message}.`);
    throw explain(`The archive in ${paths.root} could not be ${action}`, error);
  };

  return {
    list: () => list(paths).catch(failed("read")),
    async load(name, limits = {}) {
      checkOptions(limits, { maxBytes: limit });
      const { maxBytes = 1024 * MEBIBYTE } = limits;
      return findFolder(paths, name)
        .then((folder) => load(folder, maxBytes))
        .catch(failed("read"));
    },
    delete: (name) => remove(paths, name).catch(failed("changed")),
  };
}

async function list(paths: Paths): ReturnType<Archive["list"]> {
  const conversations: ArchivedConversation[] = [];
  const warnings: string[] = [];
  for (const name of await namesOf(paths)) {
    const folder = join(paths.archive, name);
    try {
      if (await holdsLog(folder)) conversations.push(await describe(folder));
    } catch (error) {
      const log = `The log of conversation ${idOf(name)}`;
      warnings.push(
        error instanceof UnreadableLog
          ? `${log} ${error.message}.`
          : explain(`${log} could not be read`, error).message,
      );
    }
  }
  conversations.sort((one, other) => Date.parse(other.updatedAt) - Date.parse(one.updatedAt));
  return { conversations, warnings };
}

/** The log goes last, so that a deletion that was cut short can be asked for again. */
async function remove(paths: Paths, name: string): Promise<void> {
  const folder = await findFolder(paths, name);
  await removePointersTo(paths, folder.slice(paths.archive.length + 1));
  await withLock(join(paths.locks, idOf(folder)), undefined, async () => {
    const segments = await segmentsIn(folder);
    await removeCheckpoints(paths, keysIn(folder, segments));
    for (const file of [STAMP, PAGE_DRAFT, STATE, TRANSCRIPT, ...segments.reverse().map(segmentName)])
      await rm(join(folder, file), { force: true });
    await removeIfEmpty(folder);
  });
}

/** Also those of dropped and damaged lines. A log that cannot be read can still be deleted. */
async function* keysIn(folder: string, segments: readonly number[]): AsyncGenerator<string> {
  for (const segment of segments) {
    try {
      for await (const line of linesOf(folder, segment)) {
        const key = keyOn(line);
        if (key) yield key;
      }
    } catch (error) {
      if (!(error instanceof UnreadableLog)) throw error;
    }
  }
}

/** What the caller gives is only compared with the names that are there, so it can lead nowhere else. */
async function findFolder(paths: Paths, wanted: string): Promise<string> {
  const text = String(wanted).normalize();
  const folders: string[] = [];
  for (const name of await namesOf(paths)) {
    const folder = join(paths.archive, name);
    if ((name.normalize() === text || idOf(name) === text) && (await holdsLog(folder))) folders.push(folder);
  }
  if (folders.length > 1)
    throw new CompactionError("invalid-option", "Several conversations have that id. Give the whole name.");
  if (!folders[0])
    throw new CompactionError("not-archived", "The archive has no conversation of that name or id.");
  return folders[0];
}

async function namesOf({ archive }: Paths): Promise<string[]> {
  return (await statOf(archive)) ? (await namesIn(archive, NAME)).sort() : [];
}

async function holdsLog(folder: string): Promise<boolean> {
  return (await statOf(folder))?.isDirectory() === true && (await segmentsIn(folder)).length > 0;
}
