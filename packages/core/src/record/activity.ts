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
const REPEAT_TOKENS = 5;
const LONG_PATH = /(?<![^\s="'])[^\s="'…]{24,}(\/[\w.-]*\w)(?![\w/…])/g;

type Rewrite = (text: string) => string;

interface Deed {
  /** Its item, as in "#12 ". Empty for a line of an earlier record. */
  number: string;
  action: string;
  outcome?(abbreviate: Rewrite): string;
}

/**
 * The newest calls and answers that fit, oldest first. A repeated call appears once, with its last outcome.
 * `redact` sees each text before it is cut or reworded, after which a secret would not be recognised.
 */
export function listActivity(removed: Removed, budget: number, redact: Rewrite = (text) => text): string[] {
  const deeds = new Map<string, Deed & { times: number }>();
  // Each path is spelled out once, so the size is the same in whichever order the lines are written.
  const abbreviate = abbreviator();
  let left = budget;
  let visited = 0;
  for (const deed of deedsNewestFirst(removed, redact)) {
    const newer = deeds.get(deed.action);
    if (!newer) left -= estimateTokens(lineOf(deed, 1, abbreviate)) + 1;
    else if (newer.times === 1) left -= REPEAT_TOKENS;
    if (left < 0 || ++visited > MAX_ACTIVITY) break;
    if (newer) newer.times++;
    else deeds.set(deed.action, { ...deed, times: 1 });
  }
  const inOrder = abbreviator();
  return [...deeds.values()].reverse().map((deed) => lineOf(deed, deed.times, inOrder));
}

function lineOf({ number, action, outcome }: Deed, times: number, abbreviate: Rewrite): string {
  if (!outcome) return number + action;
  return `${number}${abbreviate(action)}${times > 1 ? ` (${times} times)` : ""} → ${outcome(abbreviate)}`;
}

/** Leaves a long path whole the first time, and only its last part after that, until another ends alike. */
function abbreviator(): Rewrite {
  const paths = new Map<string, string>();
  return (text) =>
    text.replace(LONG_PATH, (path, last: string) => {
      const isKnown = paths.get(last) === path;
      paths.set(last, path);
      return isKnown ? `…${last}` : path;
    });
}

function* deedsNewestFirst({ outline, items, prior }: Removed, redact: Rewrite): Generator<Deed> {
  for (const item of items.toReversed()) {
    const entry = at(outline.entries, item);
    const round = at(outline.roundOf, item);
    if (isFinalAnswer(outline, item) && entry.text)
      yield {
        number: `#${item} `,
        action: `assistant answered: ${excerpt(redact(entry.text), ANSWER_LENGTH)}`,
      };
    if (item !== round.start) continue;
    for (const { call, results } of round.exchanges.toReversed()) {
      if (!call.part.name) continue;
      const result = results.at(-1);
      yield {
        number: `#${result?.item ?? call.item} `,
        action: describeCall({ ...call.part, input: redact(call.part.input) }),
        outcome: (abbreviate) =>
          result
            ? describeOutcome({ ...result.part, text: redact(result.part.text) }, abbreviate)
            : "no result",
      };
    }
  }
  for (const line of prior.activity.toReversed()) yield { number: "", action: line };
}
