import type { Result } from "../run.ts";

const LONGEST_TEXT = 160;
const LONGEST_LIST = 40;

/** A failure in full: what was expected, what happened, and the request with its long texts shortened. */
export function describeFailure({ failure }: Result): string[] {
  if (!failure) return [];
  const lines = [`expected: ${failure.expected}`, `actual:   ${failure.actual}`];
  if (!failure.sent) return lines;
  const { path, status, body } = failure.sent;
  const members = Object.entries(Object(body)).flatMap(([name, value]) =>
    Array.isArray(value) ? [`  ${name}:`, ...listed(value)] : [`  ${name}: ${brief(value)}`],
  );
  return [...lines, `sent:     POST ${path} (${status ? `answered ${status}` : "no answer"})`, ...members];
}

function listed(list: readonly unknown[]): string[] {
  const lines = list.map((element, index) => `    ${index} ${brief(element)}`);
  if (lines.length > LONGEST_LIST) lines.splice(LONGEST_LIST / 2, lines.length - LONGEST_LIST, "    …");
  return lines;
}

function brief(value: unknown): string {
  return JSON.stringify(value, (_name, member: unknown) =>
    typeof member === "string" && member.length > LONGEST_TEXT
      ? `${member.slice(0, LONGEST_TEXT / 2)}… (${member.length} characters)`
      : member,
  );
}
