import { styleText } from "node:util";
import type { Result } from "../run.ts";
import { printable } from "./escape.ts";
import { describeFailure } from "./failure.ts";
import { toMatrix } from "./matrix.ts";

const COLOURS = { pass: "green", fail: "red", skip: "dim" } as const;

export function toTerminal(results: readonly Result[], hasColour: boolean): string {
  const { targets, rows, failures, skips, totals } = toMatrix(results);
  const paint = (status: Result["status"], text: string): string =>
    hasColour ? styleText(COLOURS[status], text, { validateStream: false }) : text;

  // A name such as "emulated/openai-chat" is set in lines, so that five columns fit in 80 characters.
  const headings = targets.map((name) => name.split(/\/|-(?!sdk)/));
  const widths = headings.map((lines) => 1 + Math.max(4, ...lines.map(({ length }) => length)));
  const first = 2 + Math.max(...rows.map(({ scenario }) => scenario.length));
  const line = (start: string, cells: string[]): string => (start.padEnd(first) + cells.join(" ")).trimEnd();
  const pad = (text: string, column: number): string => text.padEnd(widths[column] ?? 0);
  const height = Math.max(...headings.map(({ length }) => length));

  return [
    ...Array.from({ length: height }, (_, row) =>
      line(
        "",
        headings.map((lines, column) => pad(lines[row] ?? "", column)),
      ),
    ),
    ...rows.map(({ scenario, cells }) =>
      line(
        scenario,
        cells.map((cell, column) =>
          cell
            ? paint(cell.status, pad(cell.status === "fail" ? "FAIL" : cell.status, column))
            : pad("", column),
        ),
      ),
    ),
    ...(skips.length > 0 ? ["", "Skipped"] : []),
    ...skips.map(({ reason, scenarios }) => `  ${scenarios.join(", ")}: ${printable(reason)}`),
    ...failures.flatMap((result) => [
      "",
      paint("fail", `FAIL ${result.target} ${result.scenario}`),
      ...describeFailure(result).map((text) => `  ${printable(text)}`),
    ]),
    "",
    `${totals}\n`,
  ].join("\n");
}
