import { Failure } from "../failure.ts";
import { parseExactly } from "./numbers.ts";
import { countLineBreaks } from "./place.ts";
import { Scanner, type Span } from "./scan.ts";

export interface Parsed {
  /** A document is one value. JSON Lines are one or more. */
  values: unknown[];
  /** The line on which each value starts. */
  lines: number[];
}

export function parse(text: string): Parsed {
  const spans = findValues(text);
  let line = 1;
  return {
    values: spans.map(({ start, end, hasFragileNumber }) =>
      (hasFragileNumber ? parseExactly : JSON.parse)(text.slice(start, end)),
    ),
    lines: spans.map(({ start }, index) => {
      line += countLineBreaks(text.slice(spans[index - 1]?.end ?? 0, start));
      return line;
    }),
  };
}

function findValues(text: string): Span[] {
  const scanner = new Scanner(text);
  if (!scanner.hasMore()) throw new Failure("it is empty");
  const first = scanner.next({ onOneLine: false });
  if (scanner.hasMore() && /[\r\n]/.test(text.slice(first.start, first.end)))
    scanner.expected("the end of the file (JSON Lines take one line an item)");

  const spans = [first];
  while (scanner.hasMore()) spans.push(scanner.next({ onOneLine: true }));
  return spans;
}
