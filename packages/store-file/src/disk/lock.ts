import { hash, randomUUID } from "node:crypto";
import { readlinkSync } from "node:fs";
import { mkdir, rm, utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { failure, hasCode, ignoring } from "./failure.ts";
import { exists, namesIn, statOf } from "./read.ts";
import { FOLDER_MODE, removeIfEmpty, writeText } from "./write.ts";

const HEARTBEAT_MS = 500;
/** A holder that shows no sign of life for this long is taken for dead. */
const SILENCE_MS = 3000;
/** How long live holders are waited for. */
const PATIENCE_MS = 20_000;
const TICKET = /^[0-9a-f]{16}\.\d+\.[0-9a-f-]{36}$/;

/** Throws if the lock has passed to another. To be called before each write. */
export type AssertHeld = () => void;

/**
 * A lock is a folder, held by whoever puts a ticket there and then finds it to be the only one. No two tickets share
 * a name, so removing that of a dead holder can never remove its successor's.
 */
export async function withLock<Value>(
  folder: string,
  signal: AbortSignal | undefined,
  work: (assertHeld: AssertHeld) => Promise<Value>,
): Promise<Value> {
  const ticket = join(folder, `${machine()}.${process.pid}.${randomUUID()}`);
  const beat = (): void => void utimes(ticket, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  try {
    await acquire(folder, ticket, signal);
    return await work(() => {
      if (!exists(ticket))
        throw failure("This process stalled, and another took over its lock on the store.");
    });
  } finally {
    clearInterval(heartbeat);
    // A ticket that cannot be removed falls silent, and the next to come removes it.
    await rm(ticket, { force: true })
      .then(() => removeIfEmpty(folder))
      .catch(() => {});
  }
}

async function acquire(folder: string, ticket: string, signal: AbortSignal | undefined): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  const firstSeen = new Map<string, number>();
  for (let attempt = 1; performance.now() < deadline; attempt++) {
    signal?.throwIfAborted();
    const rivals = await tryToEnter(folder, ticket);
    if (rivals?.length === 0) return;
    for (const rival of rivals ?? []) {
      const sign = `${rival} ${(await statOf(join(folder, rival)))?.mtimeMs}`;
      if (!firstSeen.has(sign)) firstSeen.set(sign, performance.now());
      const isSilent = performance.now() - (firstSeen.get(sign) ?? 0) > SILENCE_MS;
      if (isSilent || hasExited(rival)) await rm(join(folder, rival), { force: true });
    }
    await setTimeout(Math.random() * Math.min(2 ** attempt, 100));
  }
  throw failure(`Other processes kept the store locked for ${PATIENCE_MS / 1000} seconds.`);
}

/** The tickets in the way, or `undefined` if the last holder was just removing the folder. */
async function tryToEnter(folder: string, ticket: string): Promise<string[] | undefined> {
  const waiting = await namesIn(folder, TICKET);
  if (waiting.length > 0) return waiting;
  await mkdir(folder, { recursive: true, mode: FOLDER_MODE }).catch(ignoring("ENOENT"));
  const isIn = await writeText(ticket, "", "create").then(() => true, ignoring("ENOENT"));
  if (!isIn) return undefined;
  const rivals = (await namesIn(folder, TICKET)).filter((name) => !ticket.endsWith(name));
  if (rivals.length > 0) await rm(ticket, { force: true });
  return rivals;
}

function hasExited(ticket: string): boolean {
  const [place, pid] = ticket.split(".");
  try {
    if (place === machine()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return hasCode(error, "ESRCH");
  }
}

let ownMachine: string | undefined;

/** Names the set of processes whose ids mean the same to us. Containers may share a host name but not their ids. */
function machine(): string {
  const pids = "/proc/self/ns/pid";
  ownMachine ??= hash("sha256", hostname() + (exists(pids) ? readlinkSync(pids) : "")).slice(0, 16);
  return ownMachine;
}
