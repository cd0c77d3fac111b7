import { crc32, deflateSync } from "node:zlib";
import type { Tool } from "../drivers/driver.ts";

export const SYSTEM = "You help a team keep the records of a warehouse. Answer in one short sentence.";

export const TOOL: Tool = {
  name: "read_log",
  description: "Reads one page of the warehouse log.",
  parameters: { type: "object", properties: { page: { type: "string" } }, required: ["page"] },
};

const SUBJECTS = [
  "The night shift",
  "The day crew",
  "A driver",
  "The new clerk",
  "Our supplier",
  "The manager",
];
const VERBS = ["moved", "counted", "checked", "packed", "returned", "stacked", "cleaned", "ordered"];
const GOODS = ["boxes", "chairs", "lamps", "cables", "tables", "books", "tools", "bottles"];
const PLACES = [
  "near the door",
  "on the top shelf",
  "in the back room",
  "by the old truck",
  "at the front desk",
];
/** Common words only, so that every tokenizer makes about this many tokens of a sentence. */
const SENTENCE_TOKENS = 11;

/** Makes dull text and pictures, the same for the same seed. */
export class Material {
  #state: number;

  constructor(seed: string) {
    this.#state = crc32(seed) || 1;
  }

  /** A whole number below `bound`. */
  #next(bound: number): number {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * bound);
  }

  prose(tokens: number): string {
    const sentence = (): string => {
      const [who, did, what, where] = [SUBJECTS, VERBS, GOODS, PLACES].map(
        (words) => words[this.#next(words.length)],
      );
      return `${who} ${did} some ${what} ${where}.`;
    };
    return Array.from({ length: Math.ceil(tokens / SENTENCE_TOKENS) }, sentence).join(" ");
  }

  /** Text on which tokenizers and estimates differ much more than on prose. */
  figures(tokens: number): string {
    return Array.from(
      { length: tokens / 5 },
      () => `${1900 + this.#next(120)}:    ${GOODS[this.#next(GOODS.length)]}`,
    ).join("\n");
  }

  /** A PNG of noise, in base64. Taken for text, it would be tens of thousands of tokens. */
  picture(side = 200): string {
    const rows = Buffer.alloc(side * (side + 1)).map((_, index) =>
      index % (side + 1) === 0 ? 0 : this.#next(256),
    );
    const header = Buffer.concat([uint32(side), uint32(side), Buffer.of(8, 0, 0, 0, 0)]);
    const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.of())];
    return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]).toString("base64");
  }
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
