import type { MediaPart } from "../types/index.ts";

/** What a provider charges, in tokens. */
export interface MediaPrices {
  /** The size is `undefined` for an image that is not sent inline, or whose header cannot be read. */
  image(size: ImageSize | undefined): number;
  page: number;
}

/** Base64 characters to a token of compressed sound or video. */
const RECORDING_LENGTH = 700;

/** `data` is the content in base64 or a data URL, if it is sent inline. */
export function mediaPart(
  kind: "image" | "document" | "audio" | "video",
  data: unknown,
  prices: MediaPrices,
): MediaPart {
  const inline = typeof data === "string" && !/^(?:https?|gs):/.test(data) ? data : "";
  const base64 = inline.startsWith("data:") ? inline.slice(inline.indexOf(",") + 1) : inline;
  return { type: "media", kind, tokens: Math.ceil(price(kind, base64, prices)), bytes: inline.length };
}

function price(kind: string, base64: string, prices: MediaPrices): number {
  if (kind === "image") return prices.image(imageSize(base64));
  if (kind === "document") return prices.page * pageCount(base64);
  return Math.max(prices.image(undefined), base64.length / RECORDING_LENGTH);
}

export interface ImageSize {
  width: number;
  height: number;
}

/** A larger figure comes from a damaged header. */
const MAX_SIDE = 65_535;

/** The size in the header of a PNG, GIF, WebP or JPEG. Only the bytes that are looked at are decoded. */
function imageSize(base64: string): ImageSize | undefined {
  const [width, height] = readHeader(base64) ?? [];
  return width && height && Math.max(width, height) <= MAX_SIDE ? { width, height } : undefined;
}

function readHeader(base64: string): [number, number] | undefined {
  const head = bytesAt(base64, 0, 30);
  const text = head.toString("latin1");
  if (text.startsWith("IHDR", 12)) return [head.readUInt32BE(16), head.readUInt32BE(20)];
  if (text.startsWith("GIF8")) return [head.readUInt16LE(6), head.readUInt16LE(8)];
  if (text.startsWith("WEBPVP8X", 8)) return [head.readUIntLE(24, 3) + 1, head.readUIntLE(27, 3) + 1];
  if (text.startsWith("WEBPVP8 ", 8)) return [head.readUInt16LE(26) & 0x3fff, head.readUInt16LE(28) & 0x3fff];
  if (text.startsWith("WEBPVP8L", 8)) {
    const bits = head.readUInt32LE(21);
    return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
  }
  return text.startsWith("\xff\xd8") ? readJpegFrame(base64) : undefined;
}

/** Markers in the range of frame headers that are something else. */
const TABLES = [0xc4, 0xc8, 0xcc];

function readJpegFrame(base64: string): [number, number] | undefined {
  for (let offset = 2; ; ) {
    const segment = bytesAt(base64, offset, 9);
    const marker = segment.readUInt8(1);
    if (segment[0] !== 0xff) return undefined;
    if (marker >> 4 === 0xc && !TABLES.includes(marker))
      return [segment.readUInt16BE(7), segment.readUInt16BE(5)];
    offset += 2 + segment.readUInt16BE(2);
  }
}

/** Padded with zeros past the end. */
function bytesAt(base64: string, offset: number, length: number): Buffer {
  const skipped = offset % 3;
  const start = ((offset - skipped) / 3) * 4;
  const bytes = Buffer.alloc(skipped + length);
  bytes.write(base64.slice(start, start + 2 * bytes.length), "base64");
  return bytes.subarray(skipped);
}

/** The size, scaled down in proportion by the smallest of the factors if that is below 1. */
export function shrink({ width, height }: ImageSize, ...factors: number[]): ImageSize {
  const factor = Math.min(1, ...factors);
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}

/** How many squares of this side it takes to cover an image. */
export function squaresIn({ width, height }: ImageSize, side: number): number {
  return Math.ceil(width / side) * Math.ceil(height / side);
}

/** Base64 characters to a page of a typical PDF. */
const PAGE_LENGTH = 80_000;
const MAX_GUESS = 100;

/** The pages of a PDF. Where its page tree is compressed, or it is another kind of file, a guess from its length. */
function pageCount(base64: string): number {
  const text = base64.startsWith("JVBER") ? Buffer.from(base64, "base64").toString("latin1") : "";
  // A file that was saved in increments holds each changed page once for each time.
  const objects = text.split("endobj").filter((object) => /\/Type\s*\/Page\b/.test(object));
  const pages = new Set(objects.map((object) => /(\d{1,10}) \d{1,5} obj/.exec(object)?.[1])).size;
  return pages || Math.min(Math.max(1, Math.round(base64.length / PAGE_LENGTH)), MAX_GUESS);
}
