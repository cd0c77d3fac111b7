import type { MediaPart } from "../contracts/parts.ts";
import { type ImageSize, imageSize } from "./image-size.ts";
import { pageCount } from "./page-count.ts";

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
