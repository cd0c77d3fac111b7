import { randomUUID } from "node:crypto";
import { type BigIntStats, constants, fstatSync, statSync } from "node:fs";
import { access, chmod, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { valueAt } from "@contextfold/core/adapter";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import type { Source } from "../input/source.ts";
import type { Output } from "../io.ts";

export interface Destination {
  /** `undefined` for standard output. */
  path: string | undefined;
  write(chunks: Iterable<string>): Promise<void>;
}

/** Refuses to write to an input file, under any of its names, before any work is done. */
export function chooseDestination(
  out: string | undefined,
  stdout: Output,
  ...sources: Source[]
): Destination {
  if (out === "") throw new Failure("--out needs a file name", EXIT.usage);
  const path = out === "-" ? undefined : out;
  const name = path ?? "standard output";
  const cannotWrite = (error: unknown): Failure => new Failure(`cannot write ${name}: ${reasonOf(error)}`);

  const redirected = stdout.fd === undefined ? undefined : fstatSync(stdout.fd, { bigint: true });
  let stats = redirected;
  try {
    if (path) stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    // A missing folder must show before a summary is paid for.
    if (path && !stats) statSync(dirname(path));
  } catch (error) {
    throw cannotWrite(error);
  }
  if (stats?.isDirectory()) throw cannotWrite("it is a directory");
  if (sources.some((source) => isSameFile(stats, source.stats)))
    throw new Failure(`${name} is the input file, which is never overwritten; write to another`, EXIT.usage);

  return {
    path,
    async write(chunks) {
      try {
        if (!path || isSameFile(stats, redirected)) await writeToStream(stdout, chunks);
        // A device or a named pipe is written to directly, because a rename would replace it.
        else if (stats && !stats.isFile()) await writeFile(path, chunks);
        else await replaceFile(path, stats, chunks);
      } catch (error) {
        // A closed pipe is not an error. A reader such as `head` closes it when it has enough.
        if (valueAt(error, "code") !== "EPIPE") throw cannotWrite(error);
      }
    },
  };
}

function isSameFile(one: BigIntStats | undefined, other: BigIntStats | undefined): boolean {
  return one?.isFile() === true && one.dev === other?.dev && one.ino === other.ino;
}

async function writeToStream(stream: Output, chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) {
    await new Promise<void>((resolve, reject) =>
      stream.write(chunk, (error) => (error ? reject(error) : resolve())),
    );
  }
}

/** Writes beside the file and renames, so that it is either as it was or complete. Links and permissions stay. */
async function replaceFile(
  path: string,
  old: BigIntStats | undefined,
  chunks: Iterable<string>,
): Promise<void> {
  if (old) await access(path, constants.W_OK);
  const target = old ? await realpath(path) : path;
  const draft = join(dirname(target), `.contextfold-${randomUUID()}.tmp`);
  try {
    await writeFile(draft, chunks, { flag: "wx", flush: true, mode: old ? 0o600 : 0o666 });
    if (old) await chmod(draft, Number(old.mode));
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
