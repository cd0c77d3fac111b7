import { inflateSync } from "node:zlib";
import { imageMeta } from "image-meta";

export interface Size {
  width: number;
  height: number;
}

/** Stands in for an image that is given by URL or id, which is never fetched, or that cannot be read. */
const ASSUMED_SIZE: Size = { width: 1024, height: 1024 };

export function imageSize(base64: string): Size {
  try {
    const { width, height } = imageMeta(Buffer.from(base64, "base64"));
    return width > 0 && height > 0 ? { width, height } : ASSUMED_SIZE;
  } catch {
    return ASSUMED_SIZE;
  }
}

/** Scales an image down by `factor`, and never up. */
export function shrink({ width, height }: Size, factor: number): Size {
  const scaled = (side: number): number => Math.max(1, Math.round(side * Math.min(1, factor)));
  return { width: scaled(width), height: scaled(height) };
}

/** How many squares cover an image, after it is scaled down to need at most `limit`. */
export function patches(size: Size, side: number, limit: number = Number.POSITIVE_INFINITY): number {
  const { width, height } = shrink(size, Math.sqrt((limit * side * side) / (size.width * size.height)));
  return Math.min(limit, Math.ceil(width / side) * Math.ceil(height / side));
}

/** Counts page objects, also those in compressed object streams. A PDF that cannot be read has one page. */
export function pdfPages(base64: string): number {
  const bytes = Buffer.from(base64, "base64");
  const text = bytes.toString("latin1");
  const pagesIn = (part: string): number => part.match(/\/Type\s*\/Page\b/g)?.length ?? 0;
  let pages = pagesIn(text);
  for (const { 0: header, index } of text.matchAll(/\/ObjStm\b[\s\S]{0,200}?stream\r?\n/g)) {
    try {
      const objects = inflateSync(bytes.subarray(index + header.length), { maxOutputLength: 2 ** 24 });
      pages += pagesIn(objects.toString("latin1"));
    } catch {
      // An encrypted stream shows no pages.
    }
  }
  return Math.max(1, pages);
}

/** Sound and video are not decoded: this is 32 tokens a second at 128 kbit/s. */
export function recordingTokens(base64: string): number {
  return Math.max(32, Math.ceil((base64.length * 0.75) / 500));
}
