import {
  estimateTokens,
  type ImageSize,
  type MediaPrices,
  mediaPart,
  type Part,
  shrink,
  squaresIn,
} from "@contextfold/core/adapter";
import type { Maker } from "./dialect.ts";
import type { PartOf } from "./sdk-types.ts";

const KINDS = ["image", "audio", "video"] as const;
const UNKNOWN_IMAGE: ImageSize = { width: 1024, height: 1024 };

/** An image is priced by the squares that cover it once it has been scaled down. */
function bySquares(side: number, longestEdge: number, most: number): MediaPrices["image"] {
  return (size = UNKNOWN_IMAGE) =>
    Math.min(most, squaresIn(shrink(size, longestEdge / size.width, longestEdge / size.height), side));
}

/** These are the prices of each maker's current models. For other models, reported usage corrects the estimate. */
export const PRICES: Readonly<Record<Maker, MediaPrices>> = {
  anthropic: { image: bySquares(28, 2576, 4784), page: 3000 },
  openai: { image: bySquares(29, 6000, 36_000), page: 1500 },
  google: { image: () => 1120, page: 560 },
  other: { image: bySquares(29, 2048, 3000), page: 1500 },
};

export function describeFile(
  { data, mediaType }: Pick<PartOf<"file">, "data" | "mediaType">,
  prices: MediaPrices,
): Part {
  const kind = KINDS.find((known) => mediaType.startsWith(known)) ?? "document";
  if (data.type === "text")
    return { type: "media", kind, tokens: estimateTokens(data.text), bytes: 0, text: data.text };
  if (data.type !== "data") return mediaPart(kind, undefined, prices);

  const base64 = typeof data.data === "string" ? data.data : Buffer.from(data.data).toString("base64");
  const part = mediaPart(kind, base64, prices);
  if (!/^text\b|[/+](?:json|xml)\b/.test(mediaType)) return part;
  const text = Buffer.from(base64, "base64").toString();
  return { ...part, tokens: estimateTokens(text), text };
}
