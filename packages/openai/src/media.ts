import { type ImageSize, type MediaPrices, shrink, squaresIn } from "@contextfold/core/adapter";

/** There is no formula for a PDF, which is read as text and as images. */
const PAGE = 1500;
const UNKNOWN_IMAGE: ImageSize = { width: 1024, height: 1024 };

/** Older models price an image by tiles, and newer ones by patches. Other makers' models are taken to be in between. */
export function tariffOf(model: string | null | undefined): string | undefined {
  if (/(?:^|\/)(?:gpt-4|gpt-5(?!\.[2-9])|o\d)/.test(model ?? "")) return "tiles";
  return /(?:^|\/)gpt-[5-9]/.test(model ?? "") ? "patches" : undefined;
}

export function pricesOf(tariff: string | undefined, detail: unknown): MediaPrices {
  const image = (size: ImageSize = UNKNOWN_IMAGE): number =>
    tariff === "tiles"
      ? byTiles(size, detail)
      : byPatches(size, detail === "low" || tariff ? detail : "high");
  return { image, page: PAGE };
}

function byTiles(size: ImageSize, detail: unknown): number {
  const { width, height } = size;
  const scaled = shrink(size, 2048 / Math.max(width, height), 768 / Math.min(width, height));
  return 85 + (detail === "low" ? 0 : 170 * squaresIn(scaled, 512));
}

function byPatches(size: ImageSize, detail: unknown): number {
  const maxPatches = detail === "low" ? 256 : detail === "high" ? 2500 : 30_000;
  return 1.2 * Math.min(squaresIn(size, 32), maxPatches);
}
