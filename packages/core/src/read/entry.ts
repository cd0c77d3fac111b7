import type { Description, Part, Role } from "../contracts/parts.ts";
import { ITEM_TOKENS, partTokens } from "../measure/parts.ts";
import { type BlockKind, kindOfBlock } from "../record/blocks.ts";
import { sum } from "../support/values.ts";

/** An item together with what was learned about it when it was read. */
export class Entry<Item = unknown> implements Description {
  readonly item: Item;
  readonly role: Role;
  readonly parts: readonly Part[];
  readonly hash: string;
  /** By part, the text that we wrote ourselves: it comes back when a caller keeps a view as the history. */
  readonly blocks: readonly (BlockKind | undefined)[];
  /** Whether the user says something here in words. */
  readonly isRequest: boolean;
  #partTokens: readonly number[] | undefined;
  #tokens: number | undefined;

  constructor(item: Item, { role, parts }: Description, hash: string) {
    this.item = item;
    this.role = role;
    this.parts = parts;
    this.hash = hash;
    this.blocks = parts.map((part) => (part.type === "text" ? kindOfBlock(part.text, role) : undefined));
    this.isRequest =
      role === "user" &&
      parts.some((part, index) => part.type === "text" && !this.blocks[index] && /\S/.test(part.text));
  }

  // Estimated on demand: with a checkpoint in force, most of a history is never measured.
  get partTokens(): readonly number[] {
    this.#partTokens ??= this.parts.map(partTokens);
    return this.#partTokens;
  }

  get tokens(): number {
    this.#tokens ??= ITEM_TOKENS + sum(this.partTokens, (tokens) => tokens);
    return this.#tokens;
  }

  /** What the speaker said, without tool traffic or our own blocks. */
  get text(): string {
    return this.parts
      .flatMap((part, index) => (part.type === "text" && !this.blocks[index] ? [part.text] : []))
      .join("\n\n");
  }

  /** Whether a part stays when its item outlives its round: the user's own content, or a provider's compaction. */
  isEssential(index: number): boolean {
    const type = this.parts[index]?.type;
    return type === "native" || (this.role === "user" && type !== "result" && !this.blocks[index]);
  }

  has(type: Part["type"]): boolean {
    return this.parts.some((part) => part.type === type);
  }
}

export function itemsOf<Item>(entries: readonly Entry<Item>[]): Item[] {
  return entries.map((entry) => entry.item);
}
