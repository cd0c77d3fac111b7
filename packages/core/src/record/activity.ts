import type { CallPart, ResultPart } from "../contracts/parts.ts";
import { endOf, excerpt, startOf } from "../support/text.ts";
import { isRecord, parseStructure } from "../support/values.ts";

const CALL_LENGTH = 220;
const VALUE_LENGTH = 160;
/** File contents and other long text say little in an excerpt. */
const BULK_LENGTH = 48;
const OUTCOME_LENGTH = 100;

const EXIT_STATUS =
  /\b(?:exit(?:ed)?(?:[ _]with)?(?:[ _]?(?:code|status))|return[ _]?code)\W{1,4}(\d{1,3})\b/i;

/** One line for a call. It knows no tool by name: short arguments come first, since they say what was touched. */
export function describeCall({ name, input }: CallPart, length: number = CALL_LENGTH): string {
  const structure = parseStructure(input);
  if (!isRecord(structure)) return excerpt(`${name} ${startOf(input, 4 * length)}`, length);
  const fields = Object.entries(structure)
    .slice(0, 50)
    .flatMap(([key, value]) => {
      const text = spell(value);
      const isBulk = text.length > 2 * VALUE_LENGTH || (text.length > BULK_LENGTH && text.includes("\n"));
      return text ? { text: `${key}=${excerpt(text, isBulk ? BULK_LENGTH : VALUE_LENGTH)}`, isBulk } : [];
    })
    .sort((one, other) => Number(one.isBulk) - Number(other.isBulk));
  return excerpt([name, ...fields.map(({ text }) => text)].join(" "), length);
}

function spell(value: unknown): string {
  if (Array.isArray(value)) return value.every(isScalar) ? value.join(" ") : `[${value.length} entries]`;
  if (!isRecord(value)) return String(value ?? "");
  const scalars = Object.entries(value).filter(([, member]) => isScalar(member));
  return `{${scalars.map(([key, member]) => `${key}: ${member}`).join(", ")}}`;
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object";
}

/** How a call ended, as far as its result shows. */
export function describeOutcome(result: ResultPart | undefined): string {
  if (!result) return "no result";
  const text = result.text.trim();
  if (result.failed) return `failed: ${excerpt(text, OUTCOME_LENGTH)}`;
  const status = EXIT_STATUS.exec(endOf(text, 200)) ?? EXIT_STATUS.exec(startOf(text, 200));
  if (status?.[1] === "0") return "exit 0";
  if (status) return `exit ${status[1]}: ${excerpt(text, OUTCOME_LENGTH)}`;
  if (text.length <= OUTCOME_LENGTH)
    return excerpt(text, OUTCOME_LENGTH) || (result.media?.[0]?.kind ?? "no output");

  // A command usually ends on its verdict. The last line of a file or a listing is seldom a sentence.
  const lastLine = text.slice(text.lastIndexOf("\n") + 1).trim();
  const isVerdict = lastLine.length <= OUTCOME_LENGTH && /\p{L}[ ,:]+\d|\d \p{L}/u.test(lastLine);
  return isVerdict ? `… ${excerpt(lastLine, OUTCOME_LENGTH)}` : excerpt(text, OUTCOME_LENGTH / 2);
}
