import { join } from "node:path";
import { MEBIBYTE } from "../disk/read.ts";
import { Log } from "../log/log.ts";

const MAX_BYTES = 64 * MEBIBYTE;

interface Slot {
  log: Log;
  queue: Promise<unknown>;
  bytes: number;
}

/** The logs that this process has read lately, so that a request only reads what is new. */
export class Logs {
  readonly #archive: string;
  readonly #slots = new Map<string, Slot>();
  #bytes = 0;

  constructor(archive: string) {
    this.#archive = archive;
  }

  /** Runs `work` on the folder's log, up to date, once all earlier work on it has ended. */
  use<Value>(name: string, work: (log: Log) => Value | Promise<Value>): Promise<Value> {
    const slot = this.#slots.get(name) ?? {
      log: new Log(join(this.#archive, name)),
      queue: Promise.resolve(),
      bytes: 0,
    };
    this.#slots.delete(name);
    this.#slots.set(name, slot);
    const result = slot.queue.then(() => slot.log.catchUp()).then(() => work(slot.log));
    slot.queue = result.catch(() => {}).then(() => this.#weigh(name, slot));
    return result;
  }

  #weigh(name: string, slot: Slot): void {
    if (this.#slots.get(name) !== slot) return;
    this.#bytes += slot.log.thread.memoryBytes - slot.bytes;
    slot.bytes = slot.log.thread.memoryBytes;
    for (const [oldest, { bytes }] of this.#slots) {
      if (this.#bytes <= MAX_BYTES || oldest === name) return;
      this.#slots.delete(oldest);
      this.#bytes -= bytes;
    }
  }
}
