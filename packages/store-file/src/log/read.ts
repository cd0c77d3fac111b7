import { join } from "node:path";
import { MEBIBYTE, namesIn, openToRead } from "../disk/read.ts";
import { fromLine, type LogRecord, MAX_LINE_BYTES, UnreadableLog } from "./records.ts";

const SEGMENT = /^log-\d{6}\.jsonl$/;
const NEWLINE = 0x0a;

export function segmentName(number: number): string {
  if (number > 999_999) throw new RangeError("A log has at most 999,999 segments");
  return `log-${String(number).padStart(6, "0")}.jsonl`;
}

/** The numbers of a folder's segments, in order. */
export async function segmentsIn(folder: string): Promise<number[]> {
  return (await namesIn(folder, SEGMENT)).map((name) => Number(name.slice(4, 10))).sort((a, b) => a - b);
}

export interface Line {
  /** `undefined` if the line is blank, torn or damaged. */
  record: LogRecord | undefined;
  isBlank: boolean;
  /** Whether it has its line break. If not, it is the last, and may be being written. */
  isEnded: boolean;
  bytes: Buffer;
}

/** Streams the lines of a segment from an offset. It holds one line at a time. */
export async function* linesOf(folder: string, segment: number, offset = 0): AsyncGenerator<Line> {
  const opened = await openToRead(join(folder, segmentName(segment)));
  if (opened === "absent") return;
  if (opened === "unfit") throw new UnreadableLog("is not a regular file");
  const { file, stats } = opened;
  try {
    let pieces: Buffer[] = [];
    let lineStart = offset;
    for (let position = offset; position < stats.size; ) {
      // Starts small for those who only want the header.
      const room = Buffer.allocUnsafe(Math.min(stats.size - position, position - offset + 16_384, MEBIBYTE));
      const chunk = room.subarray(0, (await file.read(room, 0, room.length, position)).bytesRead);
      if (chunk.length === 0) break;
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        pieces.push(chunk.subarray(start, end));
        start = end;
        if (position + end - lineStart > MAX_LINE_BYTES)
          throw new UnreadableLog(`has a line above ${MAX_LINE_BYTES / MEBIBYTE} MiB`);
        if (chunk[end - 1] !== NEWLINE) break;
        yield lineOf(pieces);
        pieces = [];
        lineStart = position + end;
      }
      position += chunk.length;
    }
    if (pieces.length > 0) yield lineOf(pieces);
  } finally {
    await file.close();
  }
}

/** The key on an item's line. One that was edited by hand still shows it. */
export function keyOn({ record, bytes }: Line): string | undefined {
  if (record) return record.type === "item" ? record.key : undefined;
  return /"key":\s*"([0-9a-f]{64})"/.exec(bytes.toString("latin1", 0, 512))?.[1];
}

function lineOf(pieces: Buffer[]): Line {
  const bytes = Buffer.concat(pieces);
  // Trimming also takes off a byte order mark and a carriage return.
  const text = bytes.toString().trim();
  return {
    record: text ? fromLine(text) : undefined,
    isBlank: !text,
    isEnded: bytes.at(-1) === NEWLINE,
    bytes,
  };
}
