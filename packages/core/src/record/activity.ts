import { estimateTokens } from "../measure/estimate.ts";
import { isFinalAnswer } from "../plan/outline.ts";
import { excerpt } from "../support/text.ts";
import { at } from "../support/values.ts";
import { describeCall } from "./calls.ts";
import type { Removed } from "./digest.ts";
import { describeOutcome } from "./outcomes.ts";

const ANSWER_LENGTH = 160;
/** Repeats are skipped, so the search for distinct lines needs an end of its own. */
const MAX_ACTIVITY = 5000;
const LONG_PATH = /(?<![^\s="'])[^\s="'…]{24,}(\/[\w.-]*\w)(?![\w/…])/g;

interface Deed {
  /** What its repeats have in common. */
  subject: string;
  line(abbreviate: (text: string) => string): string;
}

/** The newest calls and answers that fit, oldest first. A repeated call appears once, with its last outcome. */
export function listActivity(removed: Removed, budget: number): string[] {
  const deeds = new Map<string, Deed>();
  // Each path is spelled out once, so the size is the same in whichever order the lines are written.
  const abbreviate = abbreviator();
  let left = budget;
  let visited = 0;
  for (const deed of deedsNewestFirst(removed)) {
    if (++visited > MAX_ACTIVITY) break;
    if (deeds.has(deed.subject)) continue;
    left -= estimateTokens(deed.line(abbreviate)) + 1;
    if (left < 0) break;
    deeds.set(deed.subject, deed);
  }
  const inOrder = abbreviator();
  return [...deeds.values()].reverse().map((deed) => deed.line(inOrder));
}

/** Leaves a long path whole the first time, and only its last part after that, until another ends alike. */
function abbreviator(): (text: string) => string {
  const paths = new Map<string, string>();
  return (text) =>
    text.replace(LONG_PATH, (path, last: string) => {
      const isKnown = paths.get(last) === path;
      paths.set(last, path);
      return isKnown ? `…${last}` : path;
    });
}

function* deedsNewestFirst({ outline, items, prior }: Removed): Generator<Deed> {
  for (const item of items.toReversed()) {
    const entry = at(outline.entries, item);
    const round = at(outline.roundOf, item);
    if (isFinalAnswer(outline, item) && entry.text) {
      const subject = `assistant answered: ${excerpt(entry.text, ANSWER_LENGTH)}`;
      yield { subject, line: () => `#${item} ${subject}` };
    }
    if (item !== round.start) continue;
    for (const { call, results } of round.exchanges.toReversed()) {
      if (!call.part.name) continue;
      const { text, subject } = describeCall(call.part);
      const result = results.at(-1);
      yield {
        subject,
        line: (abbreviate) =>
          `#${result?.item ?? call.item} ${abbreviate(text)} → ${describeOutcome(result?.part, abbreviate)}`,
      };
    }
  }
  for (const line of prior.activity.toReversed())
    yield { subject: line.split(" → ", 1).join(""), line: () => line };
}
