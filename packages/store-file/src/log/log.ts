import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { failure } from "../disk/failure.ts";
import type { AssertHeld } from "../disk/lock.ts";
import { MEBIBYTE, openToRead } from "../disk/read.ts";
import { syncFolder, writeText } from "../disk/write.ts";
import { type Line, linesOf, segmentName, segmentsIn } from "./read.ts";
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
    if (this.#cursor.segment > 0 && !(await this.#isWhereItWas())) {
      this.thread = new Thread();
      this.#cursor = START;
    }
    this.#unended = undefined;
    for (const segment of segments) {
      if (segment < this.#cursor.segment) continue;
      if (segment > this.#cursor.segment) this.#cursor = { ...START, segment, totalBytes: this.bytes };
      for await (const line of linesOf(this.folder, segment, this.#cursor.offset)) {
        if (line.isEnded || segment !== segments.at(-1)) this.#take(line);
        else this.#unended = line.record ? "whole" : "torn";
      }
    }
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

  #take({ record, bytes }: Line): void {
    if (record) this.thread.apply(record, bytes.length);
    const { segment, offset, ending, totalBytes } = this.#cursor;
    this.#cursor = {
      segment,
      offset: offset + bytes.length,
      ending: Buffer.concat([ending, bytes.subarray(-ENDING_BYTES)]).subarray(-ENDING_BYTES),
      totalBytes: totalBytes + bytes.length,
    };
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
