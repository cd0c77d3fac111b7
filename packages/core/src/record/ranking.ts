import { findLiterals } from "./literals.ts";

/** A text that names things. */
export interface Source {
  text: string;
  /** How strongly a mention here suggests that a name will be needed again. */
  weight: number;
}

export interface Reference<From> {
  literal: string;
  /** The newest source that has it. */
  source: From;
  score: number;
}

const SOURCE_CHARACTERS = 200_000;
const BREAK = /[\s"',;()]|$/;
/** The number of sources after which a mention counts half. */
const HALF_LIFE = 15;
/** Among more ids and numbers than this, as in a log, each one stands out less. */
const CROWD = 30;

/** Scores each literal by how often and how lately it came up. They are returned by source, in order of appearance. */
export function scoreLiterals<From extends Source>(
  newestFirst: Iterable<From>,
  reach: number,
): Reference<From>[] {
  const references = new Map<string, Reference<From>>();
  let searched = 0;
  let age = 0;
  for (const source of newestFirst) {
    if (searched > reach) break;
    const text = ends(source.text);
    searched += text.length + 100;
    const literals = [...findLiterals(text)];
    const mention = source.weight / (1 + age++ / HALF_LIFE);
    const crowd = literals.length > CROWD ? literals.filter(isId).length / CROWD : 0;
    for (const literal of literals) {
      const score = crowd > 1 && isId(literal) ? mention / crowd : mention;
      const known = references.get(literal);
      if (known) known.score += score;
      else references.set(literal, { literal, source, score });
    }
  }
  // A long name takes the room of several short ones, but is also harder to guess.
  for (const reference of references.values()) reference.score /= Math.sqrt(reference.literal.length);
  return [...references.values()];
}

function isId(literal: string): boolean {
  return /\d/.test(literal) && !literal.includes("/");
}

function ends(text: string): string {
  if (text.length <= SOURCE_CHARACTERS) return text;
  // Broken between words: half a name is worse than none.
  const half = SOURCE_CHARACTERS / 2;
  const start = half + text.slice(half, half + 250).search(BREAK);
  const end = text.length - half + text.slice(-half, 250 - half).search(BREAK);
  return `${text.slice(0, start)} ${text.slice(end)}`;
}
