import type { Stats } from "node:fs";
import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { failure } from "../disk/failure.ts";
import type { AssertHeld } from "../disk/lock.ts";
import { MEBIBYTE, openToRead, statOf } from "../disk/read.ts";
import { syncFolder, writeText } from "../disk/write.ts";
import { keyOn, type Line, linesOf, segmentName, segmentsIn } from "./read.ts";
import { type ChangeRecord, type Header, MAX_LINE_BYTES, toLine } from "./records.ts";
import { Thread } from "./thread.ts";

/** Enough of a line's end to hold its checksum. */
const ENDING_BYTES = 16;
const START = { segment: 0, offset: 0, ending: Buffer.alloc(0), totalBytes: 0 };

/** Follows the log in one folder, reading each line once. Its methods must not overlap. */
export class Log {
  readonly folder: string;
  thread: Thread = new Thread();
  #cursor = START;
  /** Each segment as it was just before it was last read. */
  #seen = new Map<number, Stats | undefined>();
  #unended: "whole" | "torn" | undefined;

  constructor(folder: string) {
    this.folder = folder;
  }

  get bytes(): number {
    return this.#cursor.totalBytes;
  }

  /** Reads what has been added since the last time, or all of it if the log is no longer the same one. */
  async catchUp(): Promise<void> {
    const segments = await segmentsIn(this.folder);
    const before = this.#seen;
    this.#seen = new Map();
    for (const segment of segments)
      this.#seen.set(segment, await statOf(join(this.folder, segmentName(segment))));

    if (this.#cursor.segment > 0 && this.#hasOnlyGrown(before) && (await this.#isWhereItWas())) {
      // New lines that do not follow are those of a process that has met with damage, and mended it.
      if (await this.#readOn(segments)) return;
    }
    this.thread = new Thread();
    this.#cursor = START;
    await this.#readOn(segments);
  }

  /** Resolves to whether every line counted. */
  async #readOn(segments: readonly number[]): Promise<boolean> {
    let isSound = true;
    this.#unended = undefined;
    for (const segment of segments) {
      if (segment < this.#cursor.segment) continue;
      if (segment > this.#cursor.segment) this.#cursor = { ...START, segment, totalBytes: this.bytes };
      for await (const line of linesOf(this.folder, segment, this.#cursor.offset)) {
        if (line.isEnded || segment !== segments.at(-1)) isSound = this.#take(line) && isSound;
        else this.#unended = line.record ? "whole" : "torn";
      }
    }
    return isSound;
  }

  /** Catches up, and clears the way for an append: under the lock, a line without an end is that of a dead writer. */
  async mend(assertHeld: AssertHeld): Promise<void> {
    await this.catchUp();
    if (!this.#unended) return;
    const path = join(this.folder, segmentName(this.#cursor.segment));
    assertHeld();
    if (this.#unended === "torn") await truncate(path, this.#cursor.offset);
    else await writeText(path, "\n", "append");
    await this.catchUp();
  }

  async append(
    header: Header,
    records: Iterable<ChangeRecord>,
    segmentBytes: number,
    assertHeld: AssertHeld,
  ): Promise<void> {
    let segment = this.#cursor.segment || 1;
    let size = this.#cursor.offset;
    let batch = size === 0 || !this.thread.header ? toLine(header) : "";
    let isNew = size === 0;
    const write = async (flush: boolean): Promise<void> => {
      assertHeld();
      await writeText(join(this.folder, segmentName(segment)), batch, "append", { flush });
      if (isNew) await syncFolder(this.folder);
      [batch, isNew] = ["", false];
    };

    for (const record of records) {
      const line = toLine(record);
      const bytes = Buffer.byteLength(line);
      if (bytes > MAX_LINE_BYTES)
        throw failure(`The archive takes no item above ${MAX_LINE_BYTES / MEBIBYTE} MiB.`);
      if (size > 0 && size + bytes > segmentBytes) {
        await write(true);
        [segment, size, batch, isNew] = [segment + 1, 0, toLine(header), true];
      }
      size += bytes;
      batch += line;
      if (batch.length > MEBIBYTE) await write(false);
    }
    await write(true);
    await this.catchUp();
  }

  #take(line: Line): boolean {
    const { record, bytes } = line;
    const lostKey = record ? undefined : keyOn(line);
    if (lostKey) this.thread.stranded.add(lostKey);
    const { segment, offset, ending, totalBytes } = this.#cursor;
    this.#cursor = {
      segment,
      offset: offset + bytes.length,
      ending: Buffer.concat([ending, bytes.subarray(-ENDING_BYTES)]).subarray(-ENDING_BYTES),
      totalBytes: totalBytes + bytes.length,
    };
    return !record || this.thread.apply(record, bytes.length);
  }

  #hasOnlyGrown(before: ReadonlyMap<number, Stats | undefined>): boolean {
    return [...before].every(([segment, then]) => {
      const now = this.#seen.get(segment);
      if (!then || !now) return false;
      if (now.size === then.size) return now.mtimeMs === then.mtimeMs;
      return now.size > then.size && segment === this.#cursor.segment;
    });
  }

  async #isWhereItWas(): Promise<boolean> {
    const { segment, offset, ending } = this.#cursor;
    const opened = await openToRead(join(this.folder, segmentName(segment)));
    if (typeof opened === "string") return false;
    try {
      const { buffer } = await opened.file.read(
        Buffer.alloc(ending.length),
        0,
        ending.length,
        offset - ending.length,
      );
      return buffer.equals(ending);
    } finally {
      await opened.file.close();
    }
  }
}
