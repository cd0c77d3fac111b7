import type { Description, Part, Role } from "../contracts/parts.ts";
import {
  contentOf,
  frameLength,
  ITEM_TOKENS,
  isSealed,
  mediaOf,
  partTokens,
  pricedTokens,
} from "../measure/parts.ts";
import { type BlockKind, kindOfBlock } from "../record/blocks.ts";
import { sum } from "../support/values.ts";

const TYPE_BITS: Record<Part["type"], number> = {
  text: 1,
  call: 2,
  result: 4,
  media: 8,
  reasoning: 16,
  native: 32,
  opaque: 64,
};
const NO_BLOCKS: readonly undefined[] = [];

/** An item together with what was learned about it when it was read. */
export class Entry<Item = unknown> implements Description {
  readonly item: Item;
  readonly role: Role;
  readonly parts: readonly Part[];
  readonly hash: string;
  /** By part, the text that we wrote, which comes back when a caller keeps a view. Empty if there is none. */
  readonly blocks: readonly (BlockKind | undefined)[];
  /** Whether the user says something here in words. */
  readonly isRequest: boolean;
  readonly #types: number = 0;
  /** Whether the provider ignores everything before this item. */
  readonly supersedes: boolean = false;
  readonly mediaCount: number = 0;
  /** A size that costs nothing to find: the length of its text, and the tokens of all else. */
  readonly characters: number = 0;
  readonly pricedTokens: number = ITEM_TOKENS;
  #partTokens: readonly number[] | undefined;
  #tokens: number | undefined;

  // All in one pass while the parts are at hand: on a long history, each later walk through them is slow.
  constructor(item: Item, { role, parts }: Description, hash: string) {
    this.item = item;
    this.role = role;
    this.parts = parts;
    this.hash = hash;
    for (const part of parts) {
      this.#types |= TYPE_BITS[part.type];
      if (part.type === "native" && part.supersedes) this.supersedes = true;
      this.mediaCount += mediaOf(part).length;
      this.characters += isSealed(part) ? 0 : frameLength(part) + contentOf(part).length;
      this.pricedTokens += isSealed(part) ? part.sealedTokens : pricedTokens(part);
    }
    const blocks = parts.map((part) => (part.type === "text" ? kindOfBlock(part.text, role) : undefined));
    this.blocks = blocks.some(Boolean) ? blocks : NO_BLOCKS;
    this.isRequest =
      role === "user" &&
      parts.some((part, index) => part.type === "text" && !blocks[index] && /\S/.test(part.text));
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
    return (this.#types & TYPE_BITS[type]) !== 0;
  }
}

export function itemsOf<Item>(entries: readonly Entry<Item>[]): Item[] {
  return entries.map((entry) => entry.item);
}
