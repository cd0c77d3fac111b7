import { constants, lstatSync, type Stats } from "node:fs";
import { type FileHandle, lstat, open, readdir } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { hasCode, ignoring } from "./failure.ts";

export const MEBIBYTE: number = 1024 * 1024;

/** Opening neither waits for the other end of a named pipe nor follows a link out of the store. */
export const WARY: number = constants.O_NONBLOCK | constants.O_NOFOLLOW;

const PROBES_PER_TURN = 256;

/** Opens a regular file. Anything else in its place is `unfit`. */
export async function openToRead(
  path: string,
): Promise<{ file: FileHandle; stats: Stats } | "absent" | "unfit"> {
  let file: FileHandle | undefined;
  try {
    file = await open(path, constants.O_RDONLY | WARY);
    const stats = await file.stat();
    if (stats.isFile()) return { file, stats };
  } catch (error) {
    if (hasCode(error, "ENOENT")) return "absent";
    if (!hasCode(error, "ELOOP", "EISDIR", "ENXIO")) {
      await file?.close();
      throw error;
    }
  }
  await file?.close();
  return "unfit";
}

/** The text of a file. It is empty where something else, or something larger, has taken the file's place. */
export async function readSmall(
  path: string,
  maxBytes: number,
): Promise<{ text: string; usedAt: number } | undefined> {
  const opened = await openToRead(path);
  if (opened === "absent") return undefined;
  if (opened === "unfit") return { text: "", usedAt: Date.now() };
  const { file, stats } = opened;
  try {
    const text = stats.size <= maxBytes ? new TextDecoder().decode(await file.readFile()) : "";
    return { text, usedAt: stats.mtimeMs };
  } finally {
    await file.close();
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function statOf(path: string): Promise<Stats | undefined> {
  return lstat(path).catch(ignoring("ENOENT"));
}

/** Only the names that match, so that nobody else's files are ever seen. */
export async function namesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(ignoring("ENOENT", "ENOTDIR"));
  return (names ?? []).filter((name) => pattern.test(name));
}

/** Synchronous, since a miss through the thread pool costs ten times as much, and nearly all are misses. */
export function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** The keys that pass a synchronous test, from the last to the first, with pauses for the event loop. */
export async function* newestFirst(
  keys: readonly string[],
  test: (key: string) => boolean,
  signal: AbortSignal | undefined,
): AsyncGenerator<string> {
  for (let seen = 1; seen <= keys.length; seen++) {
    const key = keys[keys.length - seen] ?? "";
    if (test(key)) yield key;
    if (seen % PROBES_PER_TURN > 0) continue;
    await setImmediate();
    signal?.throwIfAborted();
  }
}
