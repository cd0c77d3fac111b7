import { estimateTokens } from "../measure/estimate.ts";
import { isFinalAnswer, type Outline } from "../plan/outline.ts";
import { excerpt } from "../support/text.ts";
import { at, sum } from "../support/values.ts";
import { describeCall, describeOutcome, labelCall } from "./activity.ts";
import { chooseQuotes, type Quote, quoteTokens } from "./quotes.ts";
import { listReferences, type Source, sourceFromLine } from "./references.ts";

/** A record of the head, built without a model. */
export interface Digest {
  quotes: readonly Quote[];
  activity: readonly string[];
  references: readonly string[];
}

/** What a cut leaves out. */
export interface Removed {
  outline: Outline;
  /** Indexes into the history, in order. */
  items: readonly number[];
  /** The digest of an earlier record among them. */
  prior: Digest;
}

/** A name that the model has passed to a tool is the likeliest to be passed again. */
const WEIGHTS = { call: 3, user: 3, assistant: 2, result: 1, prior: 3 };
const ACTIVITY_SHARE = 0.35;
/** The model knows these from the tool's definition. */
const ARGUMENT_NAME = /([{,])\s?"\w{1,40}":/g;
const ANSWER_LENGTH = 160;
/** Repeats are skipped, so the search for distinct lines needs an end of its own. */
const MAX_ACTIVITY = 5000;

export function buildDigest(removed: Removed, budget: number, firstMessage: number): Digest {
  const { outline, items, prior } = removed;
  const own = items.flatMap((item): Quote[] => {
    const entry = at(outline.entries, item);
    return entry.isRequest ? [{ text: entry.text, item }] : [];
  });
  const usedTools = outline.callOf.size > 0 || prior.activity.length > 0;
  const quotes = chooseQuotes([...prior.quotes, ...own], {
    digest: budget,
    firstMessage,
    share: usedTools ? 0.4 : 0.7,
    opener: own.findLast(({ item = 0 }) => item === 0 || isFinalAnswer(outline, item - 1)),
  });

  const afterQuotes = budget - sum(quotes, quoteTokens);
  const activity = listActivity(removed, ACTIVITY_SHARE * afterQuotes);
  const known = [...quotes.map(({ text }) => text), ...activity].join("\n");
  const references = listReferences(
    sources(removed),
    known,
    afterQuotes - estimateTokens(activity.join("\n")),
  );
  return { quotes, activity, references };
}

/** The newest calls and answers that fit, oldest first. A repeated call appears once, with its last outcome. */
export function listActivity(removed: Removed, budget: number): string[] {
  const lines: string[] = [];
  const seen = new Set<string>();
  let left = budget;
  let visited = 0;
  for (const { subject, line } of activityNewestFirst(removed)) {
    if (++visited > MAX_ACTIVITY) break;
    if (seen.has(subject)) continue;
    seen.add(subject);
    left -= estimateTokens(line) + 1;
    if (left < 0) break;
    lines.push(line);
  }
  return lines.reverse();
}

function* activityNewestFirst({
  outline,
  items,
  prior,
}: Removed): Generator<{ subject: string; line: string }> {
  for (const item of items.toReversed()) {
    const entry = at(outline.entries, item);
    const round = at(outline.roundOf, item);
    if (isFinalAnswer(outline, item) && entry.text) {
      const subject = `assistant answered: ${excerpt(entry.text, ANSWER_LENGTH)}`;
      yield { subject, line: `#${item} ${subject}` };
    }
    if (item !== round.start) continue;
    for (const { call, results } of round.exchanges.toReversed()) {
      if (!call.part.name) continue;
      const subject = describeCall(call.part);
      const result = results.at(-1);
      yield { subject, line: `#${result?.item ?? call.item} ${subject} → ${describeOutcome(result?.part)}` };
    }
  }
  for (const line of prior.activity.toReversed()) yield { subject: line.split(" → ", 1).join(""), line };
}

function* sources({ outline, items, prior }: Removed): Generator<Source> {
  for (const item of items.toReversed()) {
    const entry = at(outline.entries, item);
    for (const part of entry.parts) {
      if (part.type === "call") {
        yield {
          text: part.input.replace(ARGUMENT_NAME, "$1"),
          weight: WEIGHTS.call,
          label: () => `#${item} to ${labelCall(part)}`,
        };
      } else if (part.type === "result") {
        const call = outline.callOf.get(part);
        const label = (): string => `#${item} from ${call ? labelCall(call) : "a tool"}`;
        yield { text: part.text, weight: WEIGHTS.result, label };
      }
    }
    const speaker = entry.role === "user" ? "user" : "assistant";
    if (entry.text)
      yield { text: entry.text, weight: WEIGHTS[speaker], label: () => `#${item} ${speaker} message` };
  }
  for (const line of prior.references.toReversed()) yield sourceFromLine(line, WEIGHTS.prior);
}
