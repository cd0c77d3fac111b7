import { Failure } from "../failure.ts";

/** Lines and columns count from 1, as in an editor. */
export function failureAt(text: string, offset: number, cause: string): Failure {
  const before = text.slice(0, offset);
  const column = offset - Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r"));
  return new Failure(`line ${countLineBreaks(before) + 1}, column ${column}: ${cause}`);
}

export function countLineBreaks(text: string): number {
  const lineBreak = /\r\n?|\n/g;
  let count = 0;
  while (lineBreak.test(text)) count++;
  return count;
}

/** Items count from 0, as in the markers that a view holds. `lines` is known for JSON Lines. */
export function placeOfItem(index: number, lines: readonly number[] | undefined): string {
  return lines ? `item ${index} (line ${lines[index]})` : `item ${index}`;
}
