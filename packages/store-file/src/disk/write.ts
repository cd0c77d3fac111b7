import { constants } from "node:fs";
import { type FileHandle, mkdir, open, rmdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { ignoring } from "./failure.ts";
import { WARY } from "./read.ts";

export const FOLDER_MODE = 0o700;

const { O_WRONLY, O_CREAT, O_APPEND, O_EXCL, O_TRUNC } = constants;
const WAYS: Record<"create" | "replace" | "append", number> = {
  create: O_EXCL,
  replace: O_TRUNC,
  append: O_APPEND,
};

function openToWrite(path: string, way: keyof typeof WAYS): Promise<FileHandle> {
  return open(path, O_WRONLY | O_CREAT | WAYS[way] | WARY, 0o600);
}

/** Writes a private file. With `flush`, its content is on the disk when this resolves. */
export async function writeText(
  path: string,
  text: string | Iterable<string>,
  way: keyof typeof WAYS,
  { flush = false }: { flush?: boolean } = {},
): Promise<void> {
  const file = await openToWrite(path, way);
  try {
    await writeFile(file, text);
    if (flush) await file.sync();
  } finally {
    await file.close();
  }
}

/** Makes a private folder and its parents, so that they outlast a power cut. */
export async function makeFolder(path: string): Promise<void> {
  const first = await mkdir(path, { recursive: true, mode: FOLDER_MODE });
  if (first === undefined) return;
  for (let made = path; made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** Puts a folder's list of names on the disk, where the system has a way to. */
export async function syncFolder(path: string): Promise<void> {
  const unsupported = ignoring("EISDIR", "EPERM", "EACCES", "EINVAL", "ENOTSUP");
  const folder = await open(path, "r").catch(unsupported);
  try {
    await folder?.sync().catch(unsupported);
  } finally {
    await folder?.close();
  }
}

export async function removeIfEmpty(folder: string): Promise<void> {
  await rmdir(folder).catch(ignoring("ENOENT", "ENOTEMPTY", "EEXIST"));
}
