import type { CallPart, ResultPart } from "../contracts/parts.ts";
import { endOf, excerpt, startOf } from "../support/text.ts";
import { isRecord, parseStructure } from "../support/values.ts";

const CALL_LENGTH = 220;
const VALUE_LENGTH = 160;
/** File contents and other long text say little in an excerpt. */
const BULK_LENGTH = 48;
const OUTCOME_LENGTH = 100;
const LABEL_LENGTH = 32;
const MAX_FIELDS = 50;

const EXIT_STATUS =
  /\b(?:exit(?:ed)?(?:[ _]with)?(?:[ _]?(?:code|status))|return[ _]?code)\W{1,4}(\d{1,3})\b/i;

/** One line for a call. It knows no tool by name: short arguments come first, since they say what was touched. */
export function describeCall(call: CallPart): string {
  const fields = fieldsOf(call).map(({ key, text }) => (key ? `${key}=${text}` : text));
  return excerpt([call.name, ...fields].join(" "), CALL_LENGTH);
}

/** A few words that tell a call from its neighbours. */
export function labelCall(call: CallPart): string {
  const subject = fieldsOf(call)[0]?.text ?? "";
  // The end of a path says more than its start.
  const endsInPath = subject.length > LABEL_LENGTH && /\/[\w.-]+$/.test(subject);
  const short = endsInPath
    ? `…${endOf(subject, LABEL_LENGTH).replace(/^[^/ ]*[/ ]/, "")}`
    : excerpt(subject, LABEL_LENGTH);
  return `${excerpt(call.name, LABEL_LENGTH)} ${short}`.trim();
}

function fieldsOf({ input }: CallPart): { key: string; text: string }[] {
  const structure = parseStructure(input);
  if (!isRecord(structure)) return [{ key: "", text: excerpt(input, VALUE_LENGTH) }];
  return Object.entries(structure)
    .slice(0, MAX_FIELDS)
    .flatMap(([key, value]) => {
      const text = spell(value);
      const isBulk = text.length > 2 * VALUE_LENGTH || (text.length > BULK_LENGTH && text.includes("\n"));
      return text ? { key, text: excerpt(text, isBulk ? BULK_LENGTH : VALUE_LENGTH), isBulk } : [];
    })
    .sort((one, other) => Number(one.isBulk) - Number(other.isBulk));
}

function spell(value: unknown): string {
  if (Array.isArray(value)) return value.every(isScalar) ? value.join(" ") : `[${value.length} entries]`;
  if (!isRecord(value)) return String(value ?? "");
  if (typeof value.rawJSON === "string") return value.rawJSON;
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

  const lines = text.split("\n");
  if (lines.length === 1) return excerpt(text, OUTCOME_LENGTH / 2);
  // A command usually ends on its verdict. The last line of a file or a listing is seldom a sentence.
  const last = (lines.at(-1) ?? "").trim();
  const isVerdict = last.length <= OUTCOME_LENGTH && /\p{L}[ ,:]+\d|\d \p{L}/u.test(last);
  return isVerdict ? `… ${excerpt(last, OUTCOME_LENGTH)}` : `${lines.length} lines`;
}
