import { createCipheriv, hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { parseJson } from "../json.ts";

/** Marks opaque content as an emulator's. It is valid base64, as the rest is. */
const MARK = "CtxFoldSeal0";
const CHECK_BYTES = 16;

/** The checksum is also the key: content is opaque and shows damage, but it is not secret. */
const scramble = (check: Buffer, data: Buffer): Buffer =>
  createCipheriv("aes-128-ctr", check, check).update(data);
const checksum = (data: Buffer): Buffer => hash("sha256", data, "buffer").subarray(0, CHECK_BYTES);

const opened = new LRUCache<string, [kind: string, payload: unknown]>({
  maxSize: 2 ** 23,
  sizeCalculation: (_, token) => token.length,
});

function decode(token: string): [kind: string, payload: unknown] {
  const bytes = Buffer.from(token.slice(MARK.length), "base64");
  if (bytes.length <= CHECK_BYTES || (bytes.length / 3) * 4 !== token.length - MARK.length) return ["", null];
  const check = bytes.subarray(0, CHECK_BYTES);
  const data = scramble(check, bytes.subarray(CHECK_BYTES));
  const content = checksum(data).equals(check) ? parseJson(data.toString()) : undefined;
  return Array.isArray(content) ? [content[0], content[1]] : ["", null];
}

/** One kind of opaque content. All that it holds travels in the token, so nothing is stored. */
export class Seal<Payload extends { tokens: number }> {
  readonly #kind: string;
  readonly #base: number;
  readonly #perToken: number;

  /** A token is about `base + perToken * tokens` characters long, as the provider's are. */
  constructor(kind: string, base: number, perToken: number) {
    this.#kind = kind;
    this.#base = base;
    this.#perToken = perToken;
  }

  close(payload: Payload): string {
    const json = JSON.stringify([this.#kind, payload]);
    const wanted = (this.#base + this.#perToken * payload.tokens - MARK.length) * 0.75;
    const total = Math.ceil(Math.max(wanted, Buffer.byteLength(json) + CHECK_BYTES) / 3) * 3;
    const data = Buffer.alloc(total - CHECK_BYTES, " ");
    data.write(json);
    const check = checksum(data);
    return MARK + Buffer.concat([check, scramble(check, data)]).toString("base64");
  }

  /** Content from a real provider cannot be checked, so it is "foreign" and taken on trust. */
  open(token: string): Payload | "foreign" | "corrupt" {
    if (!token.startsWith(MARK)) return "foreign";
    const content = opened.get(token) ?? decode(token);
    opened.set(token, content);
    return content[0] === this.#kind ? (content[1] as Payload) : "corrupt";
  }

  /** What replaying the content costs. */
  tokens(token: string): number {
    const payload = this.open(token);
    if (typeof payload === "object") return payload.tokens;
    return Math.max(0, Math.round((token.length - this.#base) / this.#perToken));
  }
}
