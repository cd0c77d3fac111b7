import { stripVTControlCharacters } from "node:util";
import type { Conversation } from "../input/conversation.ts";
import { printable } from "./escape.ts";
import type { Style } from "./style.ts";

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/u;

export function grouped(number: number): string {
  return number.toLocaleString("en-US");
}

export function counted(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function percent(part: number, whole: number): string {
  const share = part > 0 ? (100 * part) / whole : 0;
  return share > 0 && share < 1 ? "<1%" : `${grouped(Math.round(share))}%`;
}

/** Text from outside, made printable and cut to at most `width` columns. */
export function excerpt(text: string, width: number): string {
  const characters = [...printable(text.slice(0, 2 * width + 2))];
  if (widthOf(characters.join("")) <= width) return characters.join("");
  while (widthOf(characters.join("")) >= width) characters.pop();
  return `${characters.join("")}…`;
}

export function title({ name, provider, model, itemCount }: Conversation, style: Style): string {
  const facts = [provider.format.name, model && excerpt(model, 40), counted(itemCount, "item")];
  return `${style("bold", printable(name))}  ${style("dim", facts.filter(Boolean).join(" · "))}`;
}

/** Indented lines of aligned cells. `alignment` has an `l` or an `r` for each column. */
export function table(alignment: string, rows: readonly (readonly string[])[]): string[] {
  const widths = [...alignment].map((_, column) =>
    rows.reduce((width, row) => Math.max(width, widthOf(row[column] ?? "")), 0),
  );
  return rows.map((row) => {
    const cells = row.map((cell, column) => {
      const padding = " ".repeat((widths[column] ?? 0) - widthOf(cell));
      return alignment[column] === "r" ? padding + cell : cell + padding;
    });
    return `  ${cells.join("  ")}`.trimEnd();
  });
}

/** Joins groups of lines with a blank line between them, leaving out the empty ones. */
export function paragraphs(...groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}

export function widthOf(text: string): number {
  return [...stripVTControlCharacters(text)].reduce(
    (width, character) => width + (WIDE.test(character) ? 2 : 1),
    0,
  );
}
