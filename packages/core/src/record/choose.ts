import { estimateTokens } from "../measure/estimate.ts";
import { sum } from "../support/values.ts";
import { findLiterals, spansOf } from "./literals.ts";
import { type Source, scoreLiterals } from "./ranking.ts";

export interface Choice<From> {
  /** What the view shows anyway. */
  shown: Iterable<string>;
  budget: number;
  /** How many characters of the newest sources are searched. */
  reach: number;
  /** The words that introduce a source's literals. Each heading is paid for once, however many sources share it. */
  headings(source: From): readonly string[];
}

/** So few tokens are not worth looking further for a literal that fits them. */
const LEFTOVER = 30;
/** The estimate of a short text is rounded, more often down than up. */
const ROUNDING = 0.2;

/**
 * The literals most likely to be needed again, by source. None is listed that can be read off another, or off a
 * heading, so a source may be there for its headings alone.
 */
export function chooseLiterals<From extends Source>(
  newestFirst: Iterable<From>,
  { shown, budget, reach, headings }: Choice<From>,
): Map<From, string[]> {
  const references = scoreLiterals(newestFirst, reach);
  const covered = spansIn(shown);
  const listed = new Map<string, number>();
  const paid = new Set<string>();
  const introduced = new Set<From>();
  let left = budget;

  for (const { literal, source } of references.toSorted((one, other) => other.score - one.score)) {
    if (covered.has(literal)) continue;
    const unpaid = introduced.has(source) ? [] : headings(source).filter((heading) => !paid.has(heading));
    const inHeadings = unpaid.length > 0 ? spansIn(unpaid) : undefined;
    const tokens = inHeadings?.has(literal) ? 0 : estimateTokens(` ${literal}`) + ROUNDING;
    const spans = inHeadings ? [...new Set([...inHeadings, ...spansOf(literal)])] : spansOf(literal);
    let cost = tokens + sum(unpaid, estimateTokens);
    for (const span of spans) cost -= listed.get(span) ?? 0;
    if (cost > left) {
      if (left < LEFTOVER) break;
      continue;
    }
    left -= cost;
    introduced.add(source);
    for (const heading of unpaid) paid.add(heading);
    for (const span of spans) {
      covered.add(span);
      listed.delete(span);
    }
    if (tokens > 0) listed.set(literal, tokens);
  }

  const chosen = new Map<From, string[]>();
  for (const { literal, source } of references) {
    if (introduced.has(source) && !chosen.has(source)) chosen.set(source, []);
    if (listed.has(literal)) chosen.get(source)?.push(literal);
  }
  return chosen;
}

function spansIn(texts: Iterable<string>): Set<string> {
  const spans = new Set<string>();
  for (const text of texts) {
    for (const literal of findLiterals(text))
      if (!spans.has(literal)) for (const span of spansOf(literal)) spans.add(span);
  }
  return spans;
}
