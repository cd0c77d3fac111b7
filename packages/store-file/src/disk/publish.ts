import { hash, randomUUID } from "node:crypto";
import { link, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hasCode, ignoring } from "./failure.ts";
import { withLock } from "./lock.ts";
import type { Paths } from "./paths.ts";
import { exists } from "./read.ts";
import { makeFolder, syncFolder, writeText } from "./write.ts";

export const DRAFT: RegExp = /^[0-9a-f-]{36}\.tmp$/;

/** Makes a whole file appear at once, unless the name is taken. Resolves to whether it did. */
export function publishNew(paths: Paths, target: string, text: string): Promise<boolean> {
  return viaDraft(paths, target, text, async (draft) => {
    try {
      await link(draft, target);
      return true;
    } catch (error) {
      // The folder is missing if a clean-up has just found it empty.
      if (hasCode(error, "EEXIST", "ENOENT")) return false;
      if (!hasCode(error, "EPERM", "ENOTSUP", "ENOSYS", "EISDIR")) throw error;
    }
    // No hard links, as on FAT and some network shares.
    const lock = join(paths.locks, hash("sha256", target.slice(paths.root.length)));
    return withLock(lock, undefined, async (assertHeld) => {
      if (exists(target)) return false;
      assertHeld();
      return (await rename(draft, target).then(() => true, ignoring("ENOENT"))) ?? false;
    });
  });
}

/** Makes a whole file appear at once, in place of any other. */
export async function publish(paths: Paths, target: string, text: string): Promise<void> {
  await viaDraft(paths, target, text, (draft) => rename(draft, target).then(() => true));
}

async function viaDraft(
  { drafts }: Paths,
  target: string,
  text: string,
  move: (draft: string) => Promise<boolean>,
): Promise<boolean> {
  const draft = join(drafts, `${randomUUID()}.tmp`);
  try {
    await makeFolder(drafts);
    await writeText(draft, text, "create", { flush: true });
    await makeFolder(dirname(target));
    const isMoved = await move(draft);
    // Also where another's file won, since the caller is about to rely on that one.
    await syncFolder(dirname(target)).catch(ignoring("ENOENT"));
    return isMoved;
  } finally {
    // A draft that stays behind is removed by a later clean-up.
    await rm(draft, { force: true }).catch(() => {});
  }
}
