import { afterKey, type Boundary, type Header, type LogRecord } from "./records.ts";

/** About what one key costs in memory. */
const KEY_BYTES = 200;

/** What a log says of its conversation, without the bulk of the items. */
export class Thread {
  header: Header | undefined;
  /** The keys of the history as it stands. */
  readonly keys: string[] = [];
  /** Every key that the history has had, also those of items that were dropped. */
  readonly held: Set<string> = new Set();
  /** By index, the hash of each system item as it was last logged. */
  readonly instructions: Map<number, string> = new Map();
  /** The items after the model's last. */
  readonly unanswered: unknown[] = [];
  readonly boundaries: Boundary[] = [];
  #unansweredBytes = 0;

  /** Takes in the next record, and tells whether it counts: one that follows a lost line does not. */
  apply(record: LogRecord, bytes: number): boolean {
    if (record.type === "header") {
      this.header ??= record;
      return true;
    }
    if (record.after !== afterKey(this.keys.at(-1))) return false;
    switch (record.type) {
      case "item":
        if (record.hash) this.instructions.set(this.keys.length, record.hash);
        this.keys.push(record.key);
        this.held.add(record.key);
        this.unanswered.push(record.item);
        this.#unansweredBytes += bytes;
        if (record.role === "assistant") this.unanswered.length = this.#unansweredBytes = 0;
        break;
      case "revision":
        this.instructions.set(record.index, record.hash);
        break;
      case "drop":
        while (this.keys.length > record.index) {
          this.keys.pop();
          this.unanswered.pop();
          this.instructions.delete(this.keys.length);
        }
        break;
      case "compaction": {
        const { id, revision, length, cut } = record;
        this.boundaries.push({ id, revision, length, cut });
      }
    }
    return true;
  }

  get memoryBytes(): number {
    return KEY_BYTES * (this.held.size + this.boundaries.length + 10) + 2 * this.#unansweredBytes;
  }
}
