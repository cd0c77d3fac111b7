/** Text from a server, made safe for one line of a terminal or a file. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Numeric entities are text in XML, in HTML and in Markdown. */
export function inMarkup(text: string): string {
  return printable(text).replace(/[&<>"'`|*_[\]\\~]/g, (character) => `&#${character.charCodeAt(0)};`);
}
