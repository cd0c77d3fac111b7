import type { ErrorClass, ErrorPattern, Provider } from "../contracts/provider.ts";
import { figuresIn } from "./figures.ts";
import { type Layer, unwrap } from "./unwrap.ts";
import { kindOfWording } from "./wording.ts";

/** Reads an error by its innermost cause. `patterns` are a provider's own, and are tried before the generic wording. */
export function classifyError(error: unknown, patterns: readonly ErrorPattern[] = []): ErrorClass {
  const layers = unwrap(error);
  const status = layers.find((layer) => layer.status !== undefined)?.status;
  const known = byPattern(layers, patterns);
  if (known) return known;
  for (const { text } of layers) {
    const kind = kindOfWording(text, status);
    if (kind) return withFigures({ kind }, layers);
  }
  return { kind: status === 429 ? "rate-limit" : status === 413 ? "too-large" : "other" };
}

/** The caller's patterns have the last word, whichever provider reads the error. */
export function classifyWith(
  provider: Pick<Provider<never, never>, "classifyError">,
  patterns: readonly ErrorPattern[] | undefined,
  error: unknown,
): ErrorClass {
  return (patterns && byPattern(unwrap(error), patterns)) ?? provider.classifyError(error);
}

function byPattern(layers: readonly Layer[], patterns: readonly ErrorPattern[]): ErrorClass | undefined {
  // `search` ignores the position that a global pattern keeps between calls.
  const match = patterns.find(({ pattern }) => layers.some(({ text }) => text.search(pattern) >= 0));
  return match && withFigures({ kind: match.kind, ...(match.refused && { refused: match.refused }) }, layers);
}

function withFigures(known: ErrorClass, layers: readonly Layer[]): ErrorClass {
  if (known.kind !== "overflow") return known;
  return Object.assign({ ...known }, ...layers.toReversed().map(({ text }) => figuresIn(text)));
}
