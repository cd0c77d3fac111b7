import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { KEY, type Paths, pathOfKey, SHARD } from "../disk/paths.ts";
import { namesIn, readSmall } from "../disk/read.ts";
import { makeFolder, syncFolder, writeText } from "../disk/write.ts";
import { NAME } from "./names.ts";

// A pointer is a file, named by a mark, that names the folder of the conversation that branched off at that mark.
// It is only ever a hint: the folder's log decides.

export function readPointer({ index }: Paths, key: string): Promise<string | undefined> {
  return nameIn(pathOfKey(index, key));
}

export async function writePointer({ index }: Paths, key: string, name: string): Promise<void> {
  const path = pathOfKey(index, key);
  await makeFolder(dirname(path));
  await writeText(path, `${name}\n`, "replace", { flush: true });
  await syncFolder(dirname(path));
}

/** A name holds words of the conversation, so it has to go with it. */
export async function removePointersTo({ index }: Paths, name: string): Promise<void> {
  for (const shard of await namesIn(index, SHARD)) {
    const paths = (await namesIn(join(index, shard), KEY)).map((key) => join(index, shard, key));
    for (const path of paths)
      if ((await nameIn(path))?.normalize() === name.normalize()) await rm(path, { force: true });
  }
}

async function nameIn(path: string): Promise<string | undefined> {
  const name = (await readSmall(path, 1024))?.text.trim();
  return name && NAME.test(name) ? name : undefined;
}
