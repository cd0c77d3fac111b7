import { MEBIBYTE } from "../disk/read.ts";

/** Beyond this, results that the model has answered are known by their hash alone. One turn can be a whole agent run. */
const MAX_BYTES = MEBIBYTE;

export interface TurnItem {
  role: string;
  hash: string;
  item: unknown;
  bytes: number;
}

/** The last user turn of a log: the items since the model last spoke and got no tool result back. */
export class Turn {
  readonly items: TurnItem[] = [];
  bytes = 0;

  push({ role, hash, item, bytes }: TurnItem): void {
    const isReply = role === "assistant";
    if (isReply) this.#forgetResults();
    else if (role !== "tool" && this.items.at(-1)?.role === "assistant") this.items.length = this.bytes = 0;
    this.items.push(isReply ? { role, hash, item: undefined, bytes: 0 } : { role, hash, item, bytes });
    if (!isReply) this.bytes += bytes;
  }

  pop(): void {
    this.bytes -= this.items.pop()?.bytes ?? 0;
  }

  #forgetResults(): void {
    if (this.bytes <= MAX_BYTES) return;
    const unanswered = this.items.slice(this.items.findLastIndex(({ role }) => role === "assistant") + 1);
    for (const result of unanswered.filter(({ role }) => role === "tool")) {
      this.bytes -= result.bytes;
      Object.assign(result, { item: undefined, bytes: 0 });
    }
  }
}
