import { setTimeout } from "node:timers/promises";
import type { StoreCall } from "@contextfold/core";
import { explain } from "../disk/failure.ts";
import type { Paths } from "../disk/paths.ts";
import { MEBIBYTE, readSmall } from "../disk/read.ts";
import { writeText } from "../disk/write.ts";
import { type Limits, sweep } from "./sweep.ts";

/** A sweep leaves this share of the size free, and the next is due when that much has been written. */
const SLACK = 0.1;
const LONGEST_PAUSE_MS = 60 * 60_000;
/** A request waits this long for a sweep, which then goes on without it. */
const WAIT_MS = 100;
const BYTES_PER_MARK = 4096;

/**
 * Decides when to sweep. Processes, however short-lived, share one tally: a file with the time of the last sweep,
 * and then a mark for each 4 KiB written since.
 */
export class Sweeper {
  readonly #paths: Paths;
  readonly #limits: Limits;
  #spared = { id: "", paths: new Set<string>() };
  #running: Promise<void> | undefined;
  #fault: string | undefined;

  constructor(paths: Paths, limits: Limits) {
    this.#paths = paths;
    this.#limits = limits;
  }

  /** Keeps the newest checkpoint, under each key that it is filed under, whatever the limits say. */
  spare(id: string, path: string): void {
    if (id !== this.#spared.id) this.#spared = { id, paths: new Set() };
    this.#spared.paths.add(path);
  }

  /** Never throws, since the write has been made. */
  async afterWrite(bytes: number, call: StoreCall | undefined): Promise<void> {
    const note = (error: unknown): void => {
      this.#fault = explain("Old checkpoints and summaries could not be removed", error).message;
    };
    const marks = ".".repeat(Math.ceil(bytes / BYTES_PER_MARK));
    await writeText(this.#paths.swept, marks, "append").catch(note);
    if (!this.#running) {
      this.#running = this.#sweepWhileDue()
        .catch(note)
        .finally(() => {
          this.#running = undefined;
        });
      await Promise.race([this.#running, setTimeout(WAIT_MS, undefined, { ref: false })]);
    }
    if (!this.#fault || !call) return;
    call.warn("store-failed", this.#fault);
    this.#fault = undefined;
  }

  async #sweepWhileDue(): Promise<void> {
    const { maxAgeMs, maxBytes } = this.#limits;
    for (let pauseMs = Math.min(SLACK * maxAgeMs, LONGEST_PAUSE_MS); ; pauseMs = Infinity) {
      const tally = (await readSmall(this.#paths.swept, MEBIBYTE))?.text ?? "";
      const [time = "", marks = ""] = tally.split("\n");
      const isRecent = Math.abs(Date.now() - Date.parse(time)) < pauseMs;
      if (isRecent && marks.length * BYTES_PER_MARK <= SLACK * maxBytes) return;
      await writeText(this.#paths.swept, `${new Date().toISOString()}\n`, "replace");
      const isSpared = (path: string): boolean => this.#spared.paths.has(path);
      await sweep(this.#paths, { maxAgeMs, maxBytes: (1 - SLACK) * maxBytes }, isSpared);
    }
  }
}
