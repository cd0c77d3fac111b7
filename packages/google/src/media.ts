import {
  asString,
  estimateTokens,
  type ImageSize,
  type MediaPrices,
  mediaPart,
  type Part,
  squaresIn,
} from "@contextfold/core/adapter";

const KINDS = ["image", "audio", "video"] as const;
const TILE = 258;
/** From Gemini 3 on, the resolution alone sets the price. */
const BY_RESOLUTION: Readonly<Record<string, number>> = {
  low: 280,
  medium: 560,
  high: 1120,
  ultra_high: 2240,
};
const TILED_BY_RESOLUTION: Readonly<Record<string, number>> = { low: 64, medium: 256 };

export interface WireMedia {
  /** A MIME type, or just its first half. */
  type: string;
  data: unknown;
  /** Overrides the request's media resolution. */
  resolution: unknown;
}

/** The model's generation and the request's media resolution, as in `tiled/low`. */
export function tariffOf(model = "", resolution?: unknown): string {
  return `${/(?:^|\/)gemini-[12](?!\d)/.test(model) ? "tiled" : "flat"}/${levelOf(resolution) ?? ""}`;
}

export function describeMedia({ type, data, resolution }: WireMedia, tariff = ""): Part {
  const [generation, level = ""] = tariff.split("/");
  const prices = pricesOf(generation === "tiled", levelOf(resolution) ?? level);
  const part = mediaPart(KINDS.find((kind) => type.startsWith(kind)) ?? "document", data, prices);
  if (!/^text\/|[/+](?:json|xml)\b/.test(type) || typeof data !== "string") return part;
  const text = Buffer.from(data, "base64").toString();
  return { ...part, tokens: estimateTokens(text), text };
}

function levelOf(resolution: unknown): string | undefined {
  return /(?:low|medium|ultra_high|high)$/.exec(asString(resolution)?.toLowerCase() ?? "")?.[0];
}

function pricesOf(isTiled: boolean, level: string): MediaPrices {
  const fixed = (isTiled ? TILED_BY_RESOLUTION : BY_RESOLUTION)[level];
  if (fixed) return { image: () => fixed, page: fixed };
  return isTiled ? { image: byTiles, page: TILE } : { image: () => 1120, page: 560 };
}

function byTiles(size: ImageSize | undefined): number {
  if (!size) return 4 * TILE;
  if (Math.max(size.width, size.height) <= 384) return TILE;
  const side = Math.floor(Math.min(size.width, size.height) / 1.5);
  return TILE * squaresIn(size, Math.min(768, Math.max(256, side)));
}
