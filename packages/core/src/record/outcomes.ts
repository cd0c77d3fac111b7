import type { ResultPart } from "../contracts/parts.ts";
import { endOf, excerpt, startOf } from "../support/text.ts";
import { asString, parseStructure } from "../support/values.ts";

const OUTCOME_LENGTH = 100;
const EXIT_STATUS = /\b(?:exit(?:ed)?(?:[ _]with)?(?:[ _]?(?:code|status))|returncode)\W{1,4}(\d{1,3})\b/i;
const RULER = /([=_*#-])\1{3,}/g;

/** How a call ended, as far as its result shows. `abbreviate` shortens the paths that the reader knows. */
export function describeOutcome(result: ResultPart, abbreviate: (text: string) => string): string {
  const text = unquoted(result.text.trim());
  const show = (line: string, length: number): string =>
    excerpt(abbreviate(startOf(line, 4 * OUTCOME_LENGTH)).replace(RULER, ""), length);
  const last = text.slice(text.lastIndexOf("\n") + 1).trim();
  const isOneLine = last === text;

  const status = (EXIT_STATUS.exec(endOf(text, 200)) ?? EXIT_STATUS.exec(startOf(text, 200)))?.[1];
  if (status === "0" && !result.failed) return "exit 0";
  if (result.failed || status) {
    // A compiler names the fault first, and a stack trace or a test run last.
    const isShort = isOneLine || text.length <= OUTCOME_LENGTH;
    const fault = isShort
      ? show(text, OUTCOME_LENGTH)
      : `${show(text, 0.6 * OUTCOME_LENGTH)} ${show(last, 0.8 * OUTCOME_LENGTH)}`;
    return `${result.failed ? "failed" : `exit ${status}`}: ${fault}`;
  }
  if (text.length <= OUTCOME_LENGTH)
    return show(text, OUTCOME_LENGTH) || (result.media?.[0]?.kind ?? "no output");
  if (isOneLine || last.startsWith("[contextfold pruned ")) return show(text, 0.7 * OUTCOME_LENGTH);

  // A command usually ends on its verdict. A file or a listing ends on a line like many others.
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
