import { mkdir, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { failure, ignoring } from "./failure.ts";
import { exists, namesIn, statOf } from "./read.ts";
import { hasExited, newTicket, TICKET } from "./ticket.ts";
import { FOLDER_MODE, removeIfEmpty, writeText } from "./write.ts";

const HEARTBEAT_MS = 500;
/** A holder that shows no sign of life for this long is taken for dead. */
const SILENCE_MS = 3000;
/** How long live holders are waited for. */
const PATIENCE_MS = 20_000;

/** Throws if the lock has passed to another. To be called before each write. */
export type AssertHeld = () => void;

interface Wait {
  deadline: number;
  signal: AbortSignal | undefined;
}

/** Callers in one process wait in line, since hundreds that poll would keep each other out. */
const lines = new Map<string, Promise<unknown>>();

export function withLock<Value>(
  folder: string,
  signal: AbortSignal | undefined,
  work: (assertHeld: AssertHeld) => Promise<Value>,
): Promise<Value> {
  const deadline = performance.now() + PATIENCE_MS;
  const result = (lines.get(folder) ?? Promise.resolve()).then(() =>
    hold(folder, { deadline, signal }, work),
  );
  const done = result
    .catch(() => {})
    .then(() => {
      if (lines.get(folder) === done) lines.delete(folder);
    });
  lines.set(folder, done);
  return result;
}

/**
 * A lock is a folder, held by whoever puts a ticket there and then finds it to be the only one. No two tickets share
 * a name, so removing that of a dead holder can never remove its successor's.
 */
async function hold<Value>(
  folder: string,
  wait: Wait,
  work: (assertHeld: AssertHeld) => Promise<Value>,
): Promise<Value> {
  const ticket = join(folder, newTicket());
  const beat = (): void => void utimes(ticket, new Date(), new Date()).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  try {
    await acquire(folder, ticket, wait);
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

async function acquire(folder: string, ticket: string, { deadline, signal }: Wait): Promise<void> {
  const firstSeen = new Map<string, number>();
  for (let attempt = 1; attempt === 1 || performance.now() < deadline; attempt++) {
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
