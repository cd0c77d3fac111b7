import { openingMark } from "./marks.ts";
import { afterKey, type Boundary, type ChangeRecord, type Header, type LogRecord } from "./records.ts";
import { Turn } from "./turn.ts";

/** About what one item costs in memory, without its text. */
const ITEM_BYTES = 300;

/** What a log says of its conversation, without the bulk of the items. */
export class Thread {
  header: Header | undefined;
  /** The keys of the history as it stands, and its marks. */
  readonly keys: string[] = [];
  readonly marks: string[] = [];
  /** Every mark that the history has had, also those of items that were dropped, and every system item's hash. */
  readonly held: Set<string> = new Set();
  /** By index, the hash of each system item as it was last logged. */
  readonly instructions: Map<number, string> = new Map();
  /** While damage cuts the history short, the keys of the lines beyond it, from the model's last item on. */
  readonly stranded: Set<string> = new Set();
  readonly turn: Turn = new Turn();
  readonly boundaries: Boundary[] = [];
  #firstReply = Infinity;

  /** Takes in the next record, and tells whether it counts: one that follows a lost line does not. */
  apply(record: LogRecord, bytes: number): boolean {
    if (record.type === "header") {
      const { type, version, format, namespace, title, time } = record;
      this.header ??= { type, version, format, namespace, title, time };
      return true;
    }
    if (record.after !== afterKey(this.keys.at(-1))) {
      if (record.type !== "item") return false;
      if (record.role === "assistant") this.stranded.clear();
      this.stranded.add(record.key);
      return false;
    }
    switch (record.type) {
      case "item":
        this.#push(record, bytes);
        break;
      case "revision":
        this.#instruct(record.index, record.hash);
        break;
      case "drop":
        while (this.keys.length > record.index) this.#pop();
        break;
      case "compaction": {
        const { id, revision, length, cut } = record;
        this.boundaries.push({ id, revision, length, cut });
      }
    }
    return true;
  }

  get memoryBytes(): number {
    return ITEM_BYTES * (this.held.size + this.boundaries.length + 10) + 2 * this.turn.bytes;
  }

  #push({ role, key, hash, item }: ChangeRecord & { type: "item" }, bytes: number): void {
    const index = this.keys.length;
    if (role === "system") this.#instruct(index, hash);
    if (role === "assistant") this.#firstReply = Math.min(this.#firstReply, index);
    const mark = index < this.#firstReply ? openingMark(this.marks.at(-1) ?? "", key, hash) : key;
    this.keys.push(key);
    this.marks.push(mark);
    this.held.add(mark);
    this.turn.push({ role, hash, item, bytes });
    this.stranded.clear();
  }

  #pop(): void {
    this.keys.pop();
    this.marks.pop();
    this.turn.pop();
    this.instructions.delete(this.keys.length);
    if (this.#firstReply === this.keys.length) this.#firstReply = Infinity;
  }

  #instruct(index: number, hash: string): void {
    this.instructions.set(index, hash);
    this.held.add(hash);
  }
}
