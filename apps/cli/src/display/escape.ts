/** Characters that move the cursor, start an escape sequence, break a line or reorder text. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
/** The same, but for those that `JSON.stringify` escapes itself. */
const CONTROLS_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Text from outside, made safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(CONTROLS, asEscape);
}

/** The same for a page of text, which keeps its lines and tabs. */
export function printableLines(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(CONTROLS, (control) => ("\n\t".includes(control) ? control : asEscape(control)));
}

/** JSON that is safe for a terminal and parses to the same data, since controls occur only in its strings. */
export function escapeJson(json: string): string {
  return json.replace(CONTROLS_IN_JSON, asEscape);
}

function asEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
