import { estimateTokens } from "../measure/estimate.ts";
import { endOf, startOf } from "../support/text.ts";
import { findLiterals } from "./literals.ts";

/** A text that names things. */
export interface Source {
  text: string;
  /** How strongly a mention here suggests that a name will be needed again. */
  weight: number;
  /** Says where the text came from. */
  label(): string;
}

/** Only the newest text is searched, which keeps a compaction's cost flat as a history grows. */
const SEARCHED_CHARACTERS = 1_000_000;
const SOURCE_CHARACTERS = 40_000;
/** The number of sources after which a mention counts half. */
const HALF_LIFE = 40;
/** In a source with more names than this, each one stands out less. */
const CROWD = 30;

const SEPARATOR = " ⇒ ";

interface Reference {
  score: number;
  source: Source;
  age: number;
}

/** Lines that list the names most likely to be needed again, grouped by where they were seen. */
export function listReferences(newestFirst: Iterable<Source>, known: string, budget: number): string[] {
  const references = rank(newestFirst);
  const shown = findLiterals(known);
  const groups = new Map<Source, { age: number; label: string; literals: string[] }>();
  let left = budget;
  for (const [literal, { source, age }] of references) {
    if (left < 8) break;
    if (shown.has(literal)) continue;
    const group = groups.get(source) ?? { age, label: source.label(), literals: [] };
    const cost =
      estimateTokens(`, ${literal}`) + (groups.has(source) ? 0 : estimateTokens(group.label + SEPARATOR) + 1);
    if (cost > left) break;
    left -= cost;
    group.literals.push(literal);
    groups.set(source, group);
  }
  return [...groups.values()]
    .sort((one, other) => other.age - one.age)
    .map(({ label, literals }) => label + SEPARATOR + literals.join(", "));
}

/** Turns a line of an earlier record back into a source. */
export function sourceFromLine(line: string, weight: number): Source {
  const split = line.lastIndexOf(SEPARATOR);
  return { text: line.slice(split + 1), weight, label: () => line.slice(0, Math.max(split, 0)) };
}

function rank(newestFirst: Iterable<Source>): [string, Reference][] {
  const references = new Map<string, Reference>();
  let searched = 0;
  let age = 0;
  for (const source of newestFirst) {
    if (searched > SEARCHED_CHARACTERS) break;
    const text = ends(source.text);
    searched += text.length + 100;
    const literals = findLiterals(text);
    const mention = (source.weight / (1 + age++ / HALF_LIFE)) * Math.min(1, Math.sqrt(CROWD / literals.size));
    for (const literal of literals) {
      const reference = references.get(literal) ?? { score: 0, source, age };
      reference.score += literal.includes("/") ? 1.5 * mention : mention;
      references.set(literal, reference);
    }
  }
  return [...references].sort(([, one], [, other]) => other.score - one.score);
}

function ends(text: string): string {
  if (text.length <= SOURCE_CHARACTERS) return text;
  // The words at the break are dropped: half a name is worse than none.
  const start = startOf(text, SOURCE_CHARACTERS / 2);
  return `${start.slice(0, start.lastIndexOf(" ") + 1)}${endOf(text, SOURCE_CHARACTERS / 2).replace(/^\S*/, "")}`;
}
