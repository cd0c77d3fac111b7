import { isUtf8 } from "node:buffer";
import { type BigIntStats, createReadStream, fstatSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import type { Input } from "../io.ts";
import { failureAt } from "./place.ts";

export const MAX_MEBIBYTES = 256;
const MEBIBYTE = 2 ** 20;
const CONVERSATION_LIMIT: SizeLimit = { bytes: MAX_MEBIBYTES * MEBIBYTE, text: `${MAX_MEBIBYTES} MiB` };
/** The prompt is sent with every chunk, so a larger file is most likely the wrong one. */
const PROMPT_LIMIT: SizeLimit = { bytes: 64 * 1024, text: "64 KiB" };

interface SizeLimit {
  bytes: number;
  text: string;
}

/** A file or standard input, not yet read. */
export interface Source {
  name: string;
  /** Identifies the file under any of its names. */
  stats: BigIntStats | undefined;
  read(screen?: Screen): Promise<string>;
}

/** Sees the bytes before they are decoded, and returns those to decode. */
type Screen = (bytes: Buffer) => Buffer;

export function openSource(file: string | undefined, stdin: Input): Source {
  if (file === undefined || file === "-") {
    if (stdin.isTTY) throw new Failure("no input: name a file, or pipe a conversation in", EXIT.usage);
    const stats = stdin.fd === undefined ? undefined : fstatSync(stdin.fd, { bigint: true });
    return {
      name: "standard input",
      stats,
      read: (screen) => readText(stats, () => stdin, CONVERSATION_LIMIT, screen),
    };
  }
  return openFile(file, CONVERSATION_LIMIT);
}

export function openPrompt(file: string): Source {
  if (file === "" || file === "-") throw new Failure("--prompt-file needs a file name", EXIT.usage);
  return openFile(file, PROMPT_LIMIT);
}

export async function readPrompt(source: Source): Promise<string> {
  try {
    const prompt = (await source.read()).replace(/\r\n?/g, "\n").trim();
    if (!prompt) throw new Failure("the prompt is empty");
    return prompt;
  } catch (error) {
    throw new Failure(`${source.name}: ${reasonOf(error)}`);
  }
}

function openFile(file: string, limit: SizeLimit): Source {
  try {
    const stats = statSync(file, { bigint: true });
    const open = (): Input => createReadStream(file, { highWaterMark: MEBIBYTE });
    return { name: file, stats, read: (screen) => readText(stats, open, limit, screen) };
  } catch (error) {
    throw new Failure(`${file || '""'}: ${reasonOf(error)}`);
  }
}

async function readText(
  stats: BigIntStats | undefined,
  open: () => Input,
  limit: SizeLimit,
  screen: Screen = (bytes) => bytes,
): Promise<string> {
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
  return decode(screen(Buffer.concat(chunks, size)));
}

/** Decodes UTF-8, or UTF-16 that has a byte order mark. */
function decode(bytes: Buffer): string {
  const text = legacyHookDecode(bytes);
  if (text.slice(0, 1024).includes("\0"))
    throw new Failure("it is binary, or UTF-16 without a byte order mark; save the file as UTF-8");
  const replacement = text.indexOf("\ufffd");
  if (replacement >= 0 && !isLossless(bytes, text))
    throw failureAt(text, replacement, "invalid UTF-8 or UTF-16, here or further on; save the file as UTF-8");
  return text;
}

/** The decoder turns invalid bytes into U+FFFD without an error, but a valid file may hold that character too. */
function isLossless(bytes: Buffer, text: string): boolean {
  if (isUtf8(bytes)) return true;
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  return utf16.equals(bytes) || utf16.swap16().equals(bytes);
}
