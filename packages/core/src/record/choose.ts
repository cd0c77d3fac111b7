import { estimateTokens } from "../measure/estimate.ts";
import { sum } from "../support/values.ts";
import { findLiterals, spansOf } from "./literals.ts";
import { type Reference, type Source, scoreLiterals } from "./ranking.ts";

export interface Choice<From> {
  /** What the view shows anyway. */
  shown: Iterable<string>;
  budget: number;
  /** The words that introduce a source's literals. Each heading is paid for once, however many sources share it. */
  headings(source: From): readonly string[];
}

/** So few tokens are not worth looking further for a literal that fits them. */
const LEFTOVER = 30;

/** The literals most likely to be needed again, by source. None is listed that can be read off another. */
export function chooseLiterals<From extends Source>(
  newestFirst: Iterable<From>,
  { shown, budget, headings }: Choice<From>,
): Map<From, string[]> {
  const references = scoreLiterals(newestFirst);
  const covered = spansIn(shown);
  const chosen = new Map<string, number>();
  const paid = new Set<string>();
  const introduced = new Set<From>();
  let left = budget;

  for (const { literal, source } of references.toSorted(byScore)) {
    if (covered.has(literal)) continue;
    const spans = spansOf(literal);
    const replaced = new Set(spans.filter((span) => chosen.has(span)));
    const unpaid = introduced.has(source) ? [] : headings(source).filter((heading) => !paid.has(heading));
    const tokens = estimateTokens(` ${literal}`) + ROUNDING;
    const cost = tokens + sum(unpaid, estimateTokens) - sum(replaced, (span) => chosen.get(span) ?? 0);
    if (cost > left) {
      if (left < LEFTOVER) break;
      continue;
    }
    left -= cost;
    introduced.add(source);
    for (const heading of unpaid) paid.add(heading);
    for (const span of replaced) chosen.delete(span);
    for (const span of spans) covered.add(span);
    chosen.set(literal, tokens);
  }

  const bySource = Map.groupBy(
    references.filter(({ literal }) => chosen.has(literal)),
    ({ source }) => source,
  );
  return new Map([...bySource].map(([source, own]) => [source, own.map(({ literal }) => literal)]));
}

/** The estimate of a short text is rounded, more often down than up. */
const ROUNDING = 0.2;

function byScore<From>(one: Reference<From>, other: Reference<From>): number {
  return other.score - one.score;
}

function spansIn(texts: Iterable<string>): Set<string> {
  const spans = new Set<string>();
  for (const text of texts) {
    for (const literal of findLiterals(text))
      if (!spans.has(literal)) for (const span of spansOf(literal)) spans.add(span);
  }
  return spans;
}
