import { type MediaPrices, shrink, squaresIn } from "@contextfold/core/adapter";

const PATCH = 28;
/** A page is read as text and as an image. */
const PAGE = 3000;
const UNKNOWN_IMAGE = 1600;

/** Models before 4.7 scale images down further. */
export function tariffOf(model = ""): string | undefined {
  return /claude-(?:3|[a-z]+-4(?!-[7-9](?!\d)))/.test(model) ? "low-resolution" : undefined;
}

export function pricesOf(tariff: string | undefined): MediaPrices {
  const [longestSide, maxTokens] = tariff ? [1568, 1568] : [2576, 4784];
  return {
    page: PAGE,
    image: (size) =>
      size
        ? Math.min(
            maxTokens,
            squaresIn(shrink(size, longestSide / size.width, longestSide / size.height), PATCH),
          )
        : UNKNOWN_IMAGE,
  };
}
