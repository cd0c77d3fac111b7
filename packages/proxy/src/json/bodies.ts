// A client sends its whole history each time. Items that it has sent before are not parsed again, and the compactor gets
// the same objects, which it need not read again either. Items that a view keeps are written as their original bytes.

import { hash } from "node:crypto";
import { expectRecord } from "@contextfold/core/adapter";
import { LRUCache } from "lru-cache";
import type { Json } from "../apis/providers.ts";
import { parseJson } from "./numbers.ts";
import { endOfValue, findList, hasNext, skipSpace } from "./scan.ts";

export interface Body {
  request: Json;
  /** Writes a request that was made from this one. */
  write(changed: Json): Uint8Array<ArrayBuffer>;
}

/** An item, and where it is in its body. */
interface Item {
  value: unknown;
  start: number;
  end: number;
}

const LISTS = ["messages", "input", "contents"];
/** The size of the bodies that are kept. Parsed and described, they take a few times as much. */
const MAX_BYTES = 32 * 2 ** 20;
/** Reading a smaller body again costs next to nothing. */
const LEAST_BYTES = 32 * 1024;
const IDLE_MS = 15 * 60 * 1000;
/** Conversations are told apart by their first items. A wrong match only means that nothing is reused. */
const OPENING = 4;

const utf8 = new TextDecoder("utf-8", { fatal: true });
const COMMA = Buffer.from(",");

export class Bodies {
  readonly #recent = new LRUCache<string, { bytes: Buffer; items: Item[] }>({
    maxSize: MAX_BYTES,
    ttl: IDLE_MS,
    ttlAutopurge: true,
  });

  /** Throws if the bytes are not a JSON object in UTF-8. */
  read(bytes: Buffer, tenant: string): Body {
    const list = findList(bytes, LISTS);
    const items = list ? this.#readItems(bytes, list.start, tenant) : [];
    const [start, end] = list ? [list.start, items.at(-1)?.end ?? list.start] : [0, 0];
    const { value, stringify } = parseJson(
      utf8.decode(Buffer.concat([bytes.subarray(0, start), bytes.subarray(end)])),
    );
    const request = expectRecord(value, "The body");
    if (!list) return { request, write: (changed) => Buffer.from(stringify(changed)) };
    if (stringify(request[list.name]) !== "[]") throw new SyntaxError("The body has two lists of one name.");
    request[list.name] = items.map((item) => item.value);

    const write = (changed: Json): Uint8Array<ArrayBuffer> => {
      const originals = new Map(items.map((item) => [item.value, item]));
      const elements = (changed[list.name] as unknown[]).flatMap((element) => {
        const original = originals.get(element);
        return [
          COMMA,
          original ? bytes.subarray(original.start, original.end) : Buffer.from(stringify(element)),
        ];
      });
      const place = crypto.randomUUID();
      const [before, after] = stringify({ ...changed, [list.name]: place }).split(`"${place}"`);
      return Buffer.concat([Buffer.from(`${before}[`), ...elements.slice(1), Buffer.from(`]${after}`)]);
    };
    return { request, write };
  }

  #readItems(bytes: Buffer, first: number, tenant: string): Item[] {
    const items: Item[] = [];
    if (bytes.indexOf("]", first) === skipSpace(bytes, first)) return items;
    let key: string | undefined;
    let earlier: { bytes: Buffer; items: Item[] } | undefined;
    let openingEnd = endOfValue(bytes, first);
    for (let count = 1; count < OPENING && hasNext(bytes, openingEnd); count++)
      openingEnd = endOfValue(bytes, openingEnd + 1);
    if (bytes.length >= LEAST_BYTES) {
      key = tenant + hash("sha256", bytes.subarray(first, openingEnd));
      earlier = this.#recent.get(key);
    }

    for (let end = first - 1; items.length === 0 || hasNext(bytes, end); ) {
      const start = end + 1;
      const known = earlier?.items[items.length];
      end = known ? Math.min(start + known.end - known.start, bytes.length) : start;
      // Only an object is sure to end where the same bytes ended before.
      const isSame =
        typeof known?.value === "object" &&
        earlier?.bytes.compare(bytes, start, end, known.start, known.end) === 0;
      if (isSame) end = skipSpace(bytes, end);
      else end = endOfValue(bytes, start);
      items.push({
        start,
        end,
        value: isSame ? known.value : parseJson(utf8.decode(bytes.subarray(start, end))).value,
      });
    }
    if (key) this.#recent.set(key, { bytes, items }, { size: bytes.length });
    return items;
  }
}
