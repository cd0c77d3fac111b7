import { rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Checkpoint, StoreCall } from "@contextfold/core";
import { valueAt } from "@contextfold/core/adapter";
import { failure, ignoring } from "../disk/failure.ts";
import { type Paths, pathOfKey, SLOT } from "../disk/paths.ts";
import { publishNew } from "../disk/publish.ts";
import { exists, namesIn, newestFirst } from "../disk/read.ts";
import { removeIfEmpty } from "../disk/write.ts";
import { FAULTS, markUsed, seal, unseal } from "./envelope.ts";
import { checkpointFiles } from "./sweep.ts";
import type { Sweeper } from "./sweeper.ts";

export interface Cache {
  paths: Paths;
  maxAgeMs: number;
  sweeper: Sweeper;
}

const MAX_ATTEMPTS = 100;
/** How far back a checkpoint's second copy is looked for. It lies about one round before the first. */
const STEM_REACH = 256;

export async function findCheckpoint(
  cache: Cache,
  keys: readonly string[],
  call: StoreCall | undefined,
): Promise<Checkpoint | undefined> {
  const { checkpoints } = cache.paths;
  // Unlike a probe, this tells a store that is empty from one that can never be written.
  const hasAny = (await stat(checkpoints).catch(ignoring("ENOENT"))) !== undefined;
  const isStored = (key: string): boolean => {
    const folder = pathOfKey(checkpoints, key);
    return hasAny && exists(folder);
  };
  for await (const key of newestFirst(keys, isStored, call?.signal)) {
    const { inForce } = await readKey(cache, key, call);
    if (!inForce) continue;
    // The copy that serves once a passing note is dropped must not expire while this one is in use.
    const index = keys.lastIndexOf(key);
    const stem = keys.slice(Math.max(0, index - STEM_REACH), index).findLast(isStored);
    if (stem) await markNewestUsed(pathOfKey(checkpoints, stem));
    return inForce;
  }
  return undefined;
}

/** Whoever takes the next number has seen all before it, so the look and the write are one step, with no lock. */
export async function putCheckpoint(
  cache: Cache,
  checkpoint: Checkpoint,
  call: StoreCall | undefined,
): Promise<Checkpoint> {
  const { key, revision, id, history } = checkpoint;
  const folder = pathOfKey(cache.paths.checkpoints, key);
  const text = seal(key, checkpoint);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const { inForce, lastSlot } = await readKey(cache, key, undefined);
    if (inForce && inForce.revision >= revision) return inForce;
    const path = join(folder, `${lastSlot + 1}.json`);
    if (!(await publishNew(cache.paths, path, text))) continue;
    cache.sweeper.spare(history?.outline?.checkpoint ?? id, path);
    await cache.sweeper.afterWrite(Buffer.byteLength(text), call);
    return checkpoint;
  }
  throw failure(`Other processes overtook the checkpoint ${MAX_ATTEMPTS} times.`);
}

/** Removes the checkpoints under these keys, and the outlines that lead to them. */
export async function removeCheckpoints(paths: Paths, keys: AsyncIterable<string>): Promise<void> {
  const removed = new Set<unknown>();
  for await (const key of keys) {
    removed.add(key);
    const folder = pathOfKey(paths.checkpoints, key);
    if (!exists(folder)) continue;
    for (const name of await namesIn(folder, SLOT)) await rm(join(folder, name), { force: true });
    await removeIfEmpty(folder);
  }
  // An outline's own key cannot be told from a log, so they are all looked at.
  for (const { path } of await checkpointFiles(paths)) {
    const folder = dirname(path);
    const history = valueAt(await unseal(path, basename(folder), Infinity), "value", "history");
    if (!valueAt(history, "outline") || !removed.has(valueAt(history, "key"))) continue;
    await rm(path, { force: true });
    await removeIfEmpty(folder);
  }
}

async function markNewestUsed(folder: string): Promise<void> {
  const [slot] = await slotsIn(folder);
  if (slot) await markUsed(join(folder, `${slot}.json`));
}

/** The highest first. */
async function slotsIn(folder: string): Promise<number[]> {
  return (await namesIn(folder, SLOT)).map((name) => Number.parseInt(name, 10)).sort((a, b) => b - a);
}

async function readKey(
  { paths, maxAgeMs }: Cache,
  key: string,
  call: StoreCall | undefined,
): Promise<{ inForce: Checkpoint | undefined; lastSlot: number }> {
  const folder = pathOfKey(paths.checkpoints, key);
  const slots = await slotsIn(folder);
  const [lastSlot = 0] = slots;
  for (const slot of slots) {
    const path = join(folder, `${slot}.json`);
    const opened = await unseal(path, key, maxAgeMs);
    if (typeof opened === "object") {
      await markUsed(path);
      return { inForce: opened.value as Checkpoint, lastSlot };
    }
    if (opened !== "absent")
      call?.warn("checkpoint-ignored", `A checkpoint file ${FAULTS[opened]}, and was ignored.`);
  }
  return { inForce: undefined, lastSlot };
}
