import {
  contentOf,
  frameLength,
  ITEM_TOKENS,
  isSealed,
  mediaOf,
  partTokens,
  pricedTokens,
} from "../tokens/parts.ts";
import type { Description, Part, Role } from "../types/index.ts";
import { sum } from "../util/values.ts";
import { type BlockKind, kindOfBlock } from "./markers.ts";

const NO_BLOCKS: readonly undefined[] = [];

/** An item with its description, hash and size. */
export class Entry implements Description {
  readonly item: unknown;
  readonly role: Role;
  readonly parts: readonly Part[];
  readonly hash: string;
  /** For each part, the kind of block that we wrote there, if the caller has sent a view back. Usually empty. */
  readonly blocks: readonly (BlockKind | undefined)[];
  /** Whether this is a user message with text of its own, as opposed to only results or media. */
  readonly isRequest: boolean;
  /** Whether the provider ignores everything before this item. */
  readonly supersedes: boolean = false;
  readonly mediaCount: number = 0;
  /** The length of its text and the tokens of everything else. Together they give a size without an estimate. */
  readonly characters: number = 0;
  readonly pricedTokens: number = ITEM_TOKENS;
  #partTokens: readonly number[] | undefined;
  #tokens: number | undefined;

  constructor(item: unknown, { role, parts }: Description, hash: string) {
    this.item = item;
    this.role = role;
    this.parts = parts;
    this.hash = hash;
    for (const part of parts) {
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

  // This is estimated on demand, because most of a history that has a checkpoint is never measured.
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

  /** Whether a part is kept when the rest of its round is cut. That holds for user content and native compactions. */
  isEssential(index: number): boolean {
    const type = this.parts[index]?.type;
    return type === "native" || (this.role === "user" && type !== "result" && !this.blocks[index]);
  }

  has(type: Part["type"]): boolean {
    return this.parts.some((part) => part.type === type);
  }
}

export function itemsOf(entries: readonly Entry[]): unknown[] {
  return entries.map((entry) => entry.item);
}
