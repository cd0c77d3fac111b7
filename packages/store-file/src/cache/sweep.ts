import { unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ignoring } from "../disk/failure.ts";
import { KEY, type Paths, SHARD, SLOT } from "../disk/paths.ts";
import { DRAFT } from "../disk/publish.ts";
import { namesIn, statOf } from "../disk/read.ts";
import { removeIfEmpty } from "../disk/write.ts";

/** No write takes this long, so an older draft is that of a dead process. */
const DRAFT_AGE_MS = 10 * 60_000;
const SUMMARY = /^[0-9a-f]{64}\.json$/;

export interface Limits {
  maxAgeMs: number;
  maxBytes: number;
}

interface Stored {
  path: string;
  bytes: number;
  usedAt: number;
}

/** Removes old drafts, what is past its age, and then the least recently used until the rest fits. */
export async function sweep(
  paths: Paths,
  { maxAgeMs, maxBytes }: Limits,
  isSpared: (path: string) => boolean,
): Promise<void> {
  const errors: unknown[] = [];
  const remove = async ({ path, usedAt }: Stored): Promise<boolean> => {
    try {
      if (isSpared(path) || ((await statOf(path))?.mtimeMs ?? 0) > usedAt) return false;
      await unlink(path).catch(ignoring("ENOENT"));
      if (path.startsWith(paths.checkpoints)) await removeIfEmpty(dirname(path));
      return true;
    } catch (error) {
      // One file that will not go must not keep all the others.
      errors.push(error);
      return false;
    }
  };

  for (const draft of await filesIn(paths.drafts, [DRAFT]))
    if (Date.now() - draft.usedAt > DRAFT_AGE_MS) await remove(draft);

  const files = [
    ...(await checkpointFiles(paths)),
    ...(await filesIn(paths.summaries, [SHARD, SUMMARY])),
  ].sort((one, other) => one.usedAt - other.usedAt);
  let total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  for (const file of files) {
    if (total <= maxBytes && Date.now() - file.usedAt <= maxAgeMs) break;
    if (await remove(file)) total -= file.bytes;
  }
  if (errors.length > 0) throw errors[0];
}

export function checkpointFiles({ checkpoints }: Paths): Promise<Stored[]> {
  return filesIn(checkpoints, [SHARD, KEY, SLOT]);
}

/** The regular files whose path below `folder` matches the patterns, one for each level. */
async function filesIn(
  folder: string,
  [pattern, ...deeper]: RegExp[],
  found: Stored[] = [],
): Promise<Stored[]> {
  for (const name of pattern ? await namesIn(folder, pattern) : []) {
    const path = join(folder, name);
    const stats = await statOf(path);
    if (deeper.length > 0 && stats?.isDirectory()) await filesIn(path, deeper, found);
    if (deeper.length === 0 && stats?.isFile())
      found.push({ path, bytes: stats.size, usedAt: stats.mtimeMs });
  }
  return found;
}
