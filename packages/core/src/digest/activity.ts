import { isFinalAnswer } from "../history/indexed.ts";
import { isStubMarker } from "../history/markers.ts";
import { estimateTokens } from "../tokens/estimate.ts";
import type { CallPart, ResultPart } from "../types/index.ts";
import { endOf, excerpt, startOf } from "../util/text.ts";
import { asString, at, isRecord, parseStructure } from "../util/values.ts";
import type { RemovedItems } from "../view/layout.ts";

const ANSWER_LENGTH = 160;
/** Repeats are skipped, so the search for distinct lines needs an end of its own. */
const MAX_ACTIVITY = 5000;
const REPEAT_TOKENS = 5;
const LONG_PATH = /(?<![^\s="'])[^\s="'…]{24,}(\/[\w.-]*\w)(?![\w/…])/g;

type Rewrite = (text: string) => string;

interface ActivityLine {
  /** Its item, as in "#12 ". Empty for a line of an earlier record. */
  number: string;
  action: string;
  outcome?(abbreviate: Rewrite): string;
}

/**
 * The newest calls and answers that fit, oldest first. A repeated call appears once, with its last outcome.
 * `redact` sees each text before it is cut or reworded, after which a secret would not be recognised.
 */
export function listActivity(
  removed: RemovedItems,
  budget: number,
  redact: Rewrite = (text) => text,
): string[] {
  const lines = new Map<string, ActivityLine & { times: number }>();
  // Each path is spelled out once, so the size is the same in whichever order the lines are written.
  const abbreviate = abbreviator();
  let left = budget;
  let visited = 0;
  for (const line of linesNewestFirst(removed, redact)) {
    const newer = lines.get(line.action);
    if (!newer) left -= estimateTokens(lineOf(line, 1, abbreviate)) + 1;
    else if (newer.times === 1) left -= REPEAT_TOKENS;
    if (left < 0 || ++visited > MAX_ACTIVITY) break;
    if (newer) newer.times++;
    else lines.set(line.action, { ...line, times: 1 });
  }
  const inOrder = abbreviator();
  return [...lines.values()].reverse().map((line) => lineOf(line, line.times, inOrder));
}

function lineOf({ number, action, outcome }: ActivityLine, times: number, abbreviate: Rewrite): string {
  if (!outcome) return number + action;
  return `${number}${abbreviate(action)}${times > 1 ? ` (${times} times)` : ""} → ${outcome(abbreviate)}`;
}

/** Writes a long path in full the first time, and only its last part after that, unless that is ambiguous. */
function abbreviator(): Rewrite {
  const paths = new Map<string, string>();
  return (text) =>
    text.replace(LONG_PATH, (path, last: string) => {
      const isKnown = paths.get(last) === path;
      paths.set(last, path);
      return isKnown ? `…${last}` : path;
    });
}

function* linesNewestFirst(
  { history, items, prior }: RemovedItems,
  redact: Rewrite,
): Generator<ActivityLine> {
  for (const item of items.toReversed()) {
    const entry = at(history.entries, item);
    const round = at(history.roundOf, item);
    if (isFinalAnswer(history, item) && entry.text)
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

// No tool is known by name. What a call touched is inferred from the shape of its arguments.

const CALL_LENGTH = 260;
const VALUE_LENGTH = 200;
/** File contents and other long text say little in an excerpt. */
const BULK_LENGTH = 48;
const LABEL_LENGTH = 48;
const MAX_FIELDS = 50;

const PATH = /^(?:[^\s(|*]*[/\\][^\s(|*]*|[^\s.@]+\.[a-z]\w{0,4})$/i;
const EXTENSION = /\.\w{1,5}$/;
const FOLDERS = /(?<![^\s="'])[^\s="']{12,}\/(?=[\w.-])/g;
const SHELL_OPENING = /^(?:(?:\S*\/)?(?:ba|z)?sh -l?c )?(?:cd \S+ (?:&& )?(?=\S))?/;

interface Field {
  key: string;
  text: string;
  isBulk: boolean;
}

/** One line for a call. */
function describeCall(call: CallPart): string {
  const all = fieldsOf(call);
  // Beside a file, long text is that file's content.
  const hasFile = all.some(({ text }) => PATH.test(text) && EXTENSION.test(text));
  const fields = all
    .filter(({ isBulk }) => !hasFile || !isBulk)
    .map(({ key, text }) => (key ? `${key}=${text}` : text));
  return excerpt([call.name, ...fields].join(" "), CALL_LENGTH);
}

/** A few words that say where a name was seen: the file, whichever tool touched it, or else the call. */
export function labelCall(call: CallPart): string {
  const values = fieldsOf(call).map(({ text }) => text);
  // A single word is more often a setting than what the call is about.
  const subject = values.find((value) => /^[^[{].* /.test(value) || PATH.test(value)) ?? values.join(" ");
  if (!PATH.test(subject)) {
    const gist = subject.replace(SHELL_OPENING, "").replace(FOLDERS, "…/");
    return `${excerpt(call.name, LABEL_LENGTH)} ${excerpt(gist, LABEL_LENGTH)}`.trim();
  }
  // The end of a path says more than its start.
  return subject.length > LABEL_LENGTH
    ? `…${endOf(subject, LABEL_LENGTH).replace(/^[^/\\]*(?=[/\\].)/, "")}`
    : subject;
}

/** Short arguments come first, since they say what was touched. */
function fieldsOf({ input }: CallPart): Field[] {
  const structure = parseStructure(input);
  if (!isRecord(structure)) return [{ key: "", text: excerpt(input, VALUE_LENGTH), isBulk: false }];
  return Object.entries(structure)
    .slice(0, MAX_FIELDS)
    .flatMap(([key, value]) => {
      const text = stringify(value);
      const isBulk = text.length > 2 * VALUE_LENGTH || (text.length > BULK_LENGTH && text.includes("\n"));
      return text ? { key, text: excerpt(text, isBulk ? BULK_LENGTH : VALUE_LENGTH), isBulk } : [];
    })
    .sort((one, other) => Number(one.isBulk) - Number(other.isBulk));
}

function stringify(value: unknown): string {
  if (Array.isArray(value)) return value.every(isScalar) ? value.join(" ") : `[${value.length} entries]`;
  if (!isRecord(value)) return String(value ?? "");
  if (typeof value.rawJSON === "string") return value.rawJSON;
  const scalars = Object.entries(value).filter(([, member]) => isScalar(member));
  return `{${scalars.map(([key, member]) => `${key}: ${member}`).join(", ")}}`;
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object";
}

const OUTCOME_LENGTH = 100;
const EXIT_STATUS = /\b(?:exit(?:ed)?(?:[ _]with)?(?:[ _]?(?:code|status))|returncode)\W{1,4}(\d{1,3})\b/i;
const RULER = /([=_*#-])\1{3,}/g;

/** How a call ended, as far as its result shows. `abbreviate` shortens the paths that the reader knows. */
function describeOutcome(result: ResultPart, abbreviate: (text: string) => string): string {
  const text = unquoted(result.text.trim());
  const show = (line: string, length: number): string =>
    excerpt(abbreviate(startOf(line, 4 * OUTCOME_LENGTH)).replace(RULER, ""), length);
  const last = text.slice(text.lastIndexOf("\n") + 1).trim();
  const isOneLine = last === text;

  const status = (EXIT_STATUS.exec(endOf(text, 200)) ?? EXIT_STATUS.exec(startOf(text, 200)))?.[1];
  if (status === "0" && !result.failed) return "exit 0";
  if (result.failed || status) {
    // A compiler names the error first, and a stack trace or a test run last.
    const isShort = isOneLine || text.length <= OUTCOME_LENGTH;
    const fault = isShort
      ? show(text, OUTCOME_LENGTH)
      : `${show(text, 0.6 * OUTCOME_LENGTH)} ${show(last, 0.8 * OUTCOME_LENGTH)}`;
    return `${result.failed ? "failed" : `exit ${status}`}: ${fault}`;
  }
  if (text.length <= OUTCOME_LENGTH)
    return show(text, OUTCOME_LENGTH) || (result.media?.[0]?.kind ?? "no output");
  if (isOneLine || isStubMarker(last)) return show(text, 0.7 * OUTCOME_LENGTH);

  // A command usually ends with its result. The last line of a file or a listing looks like the others.
  const lines = text.split("\n");
  const verdict = show(last, OUTCOME_LENGTH);
  const isVerdict =
    /\p{L}[ ,:]+\d|\d \p{L}/u.test(verdict) &&
    !/[…;,{}(]$/.test(verdict) &&
    lines.slice(-20).filter((line) => shapeOf(line) === shapeOf(last)).length <= 2;
  return isVerdict ? `… ${verdict}` : `${lines.length} lines`;
}

function shapeOf(line: string): string {
  const opening = line.trimStart().slice(0, 80);
  return /^(?:\d+[\t→|]|\S+:\d+:)/.test(opening)
    ? "numbered"
    : opening.replace(/^[-dl][-rwx]{9}/, "mode").replace(/\s.*/s, "");
}

/** Some tools return their text as a JSON string. */
function unquoted(text: string): string {
  if (!text.startsWith('"')) return text;
  const list = parseStructure(`[${text}]`);
  return (Array.isArray(list) && list.length === 1 && asString(list[0])?.trim()) || text;
}
