/** GPT-2's tokenizer, rebuilt from tiktoken's r50k ranks, with the markers of a chat format added. */
import { createRequire } from "node:module";

export interface Vocabulary {
  /** By id. */
  tokens: { spelling: string; type: number }[];
  merges: string[];
  /** The id of a text that is one token. */
  idOf(text: string): number;
}

const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4 };
const CONTROL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"];
// Control tokens are left out of a reply, and the servers' tool-call parsers must see these.
const USER_DEFINED = ["<tool_call>", "</tool_call>"];

// GPT-2 spells a byte as itself where that is printable, and numbers the others from U+0100.
const BYTES = Array.from({ length: 256 }, (_, byte) => byte);
const UNPRINTABLE = BYTES.filter((byte) => byte < 33 || (byte > 126 && byte < 161) || byte === 173);
const ALPHABET = BYTES.map((byte) =>
  String.fromCharCode(UNPRINTABLE.includes(byte) ? 0x100 + UNPRINTABLE.indexOf(byte) : byte),
);
const spell = (bytes: Buffer): string => Array.from(bytes, (byte) => ALPHABET[byte]).join("");

function rankedTokens(): string[] {
  const encoder: { bpe_ranks: string } = createRequire(import.meta.url)("tiktoken/encoders/r50k_base.json");
  // A marker and the first rank, which is 0, then every token in base64.
  const [, , ...tokens] = encoder.bpe_ranks.trim().split(" ");
  return tokens.map((token) => spell(Buffer.from(token, "base64")));
}

/** Ranks do not say which pair made a token. Merging its bytes until two parts remain finds it. */
function lastMerge(token: string, ids: Map<string, number>): string {
  const parts = [...token];
  while (parts.length > 2) {
    const ranks = parts.slice(1).map((right, index) => ids.get(parts[index] + right) ?? Infinity);
    const best = ranks.indexOf(Math.min(...ranks));
    parts.splice(best, 2, parts.slice(best, best + 2).join(""));
  }
  return parts.join(" ");
}

export function buildVocabulary(): Vocabulary {
  const ranked = rankedTokens();
  const tokens = [
    ...ranked.map((spelling) => ({ spelling, type: TOKEN_TYPE.normal })),
    ...CONTROL.map((spelling) => ({ spelling, type: TOKEN_TYPE.control })),
    ...USER_DEFINED.map((spelling) => ({ spelling, type: TOKEN_TYPE.userDefined })),
  ];
  const ids = new Map(tokens.map(({ spelling }, id) => [spelling, id]));
  return {
    tokens,
    merges: ranked.filter((token) => token.length > 1).map((token) => lastMerge(token, ids)),
    idOf(text) {
      const id = ids.get(spell(Buffer.from(text)));
      if (id === undefined) throw new Error(`${JSON.stringify(text)} is not a single token.`);
      return id;
    },
  };
}
