import type { CallPart } from "../contracts/parts.ts";
import { endOf, excerpt } from "../support/text.ts";
import { isRecord, parseStructure } from "../support/values.ts";

// Nothing here knows a tool by name: what a call touched is read off the shape of its arguments.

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
export function describeCall(call: CallPart): string {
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
