import { type BigIntStats, createReadStream, fstatSync, statSync } from "node:fs";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import type { Input } from "../io.ts";
import { MAX_MEBIBYTES } from "./limits.ts";

const MEBIBYTE = 2 ** 20;
const CONVERSATION_LIMIT: SizeLimit = { bytes: MAX_MEBIBYTES * MEBIBYTE, text: `${MAX_MEBIBYTES} MiB` };

export interface SizeLimit {
  bytes: number;
  text: string;
}

/** A file or standard input, not yet read. */
export interface Source {
  name: string;
  /** Identifies the file under any of its names. */
  stats: BigIntStats | undefined;
  read(): Promise<Buffer>;
}

export function openSource(file: string | undefined, stdin: Input): Source {
  if (file === undefined || file === "-") {
    if (stdin.isTTY) throw new Failure("no input: name a file, or pipe a conversation in", EXIT.usage);
    const stats = stdin.fd === undefined ? undefined : fstatSync(stdin.fd, { bigint: true });
    return { name: "standard input", stats, read: () => collect(stats, () => stdin, CONVERSATION_LIMIT) };
  }
  return openFile(file, CONVERSATION_LIMIT);
}

export function openFile(file: string, limit: SizeLimit): Source {
  try {
    const stats = statSync(file, { bigint: true });
    const open = (): Input => createReadStream(file, { highWaterMark: MEBIBYTE });
    return { name: file, stats, read: () => collect(stats, open, limit) };
  } catch (error) {
    throw new Failure(`${file || '""'}: ${reasonOf(error)}`);
  }
}

async function collect(stats: BigIntStats | undefined, open: () => Input, limit: SizeLimit): Promise<Buffer> {
  const tooLarge = `it is larger than the limit of ${limit.text}`;
  if (stats?.isDirectory()) throw new Failure("it is a directory, not a file");
  if (stats && stats.size > limit.bytes) throw new Failure(tooLarge);

  // A pipe has no size to ask for.
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of open() as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit.bytes) throw new Failure(tooLarge);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}
