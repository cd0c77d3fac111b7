// Conversation text only ever reaches a page as code, where Markdown and HTML mean nothing.

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
const COLOURS = /\x1b\[[0-9;]{0,32}m/g;
/** Characters that move the cursor, start an escape sequence, break a line or reorder text. */
const CONTROLS = /[^\P{Cc}\n\t]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** A block that the text cannot close. */
export function fenced(text: string): string {
  // Some parsers count a fence only to 255, so a longer one could be closed by a shorter.
  const body = printable(text).replace(/`{100}(?=`)/g, "$& ");
  const longest = (body.match(/`{3,}/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${body}${body.endsWith("\n") ? "" : "\n"}${fence}`;
}

/** A short text within a line. */
export function inline(text: string): string {
  return `\`${printable(text.slice(0, 200)).replace(/\s+/g, " ").replaceAll("`", "'").trim() || " "}\``;
}

function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(COLOURS, "")
    .replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .toWellFormed();
}

export function heading(page: string, title: string): string {
  return title ? `# ${page}: ${inline(title)}` : `# ${page}`;
}

export function paragraphs(...blocks: (string | false | undefined)[]): string {
  return blocks.map((block) => (block ? `${block}\n\n` : "")).join("");
}

export function counted(number: number, noun: string): string {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}
