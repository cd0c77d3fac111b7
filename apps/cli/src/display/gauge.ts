import type { Style } from "./style.ts";
import { counted, excerpt, grouped, percent, table } from "./text.ts";

const CELLS = 30;

type Limits = Record<"window" | "ceiling" | "threshold", number | null | undefined>;

/** A line for each labelled size, with a bar whose full length is the window, and a legend. */
export function gauge(sizes: Readonly<Record<string, number>>, limits: Limits, style: Style): string[] {
  const { window } = limits;
  const rows = Object.entries(sizes);
  if (!window)
    return table(
      "lr",
      rows.map(([label, tokens]) => [label, counted(tokens, "token")]),
    );

  const ceiling = limits.ceiling ?? window;
  const threshold = limits.threshold ?? ceiling;
  const cellsFor = (tokens: number): number => Math.min(CELLS, Math.ceil((CELLS * tokens) / window));
  const mark = cellsFor(threshold);
  const bar = (tokens: number): string => {
    const colour = tokens > ceiling ? "red" : tokens > threshold ? "yellow" : "green";
    const stretch = (start: number, end: number): string => {
      const filled = Math.max(0, Math.min(cellsFor(tokens), end) - start);
      return style(colour, "█".repeat(filled)) + style("dim", "░".repeat(end - start - filled));
    };
    return `${stretch(0, mark)}│${stretch(mark, CELLS)}${tokens > window ? style(colour, "▶") : ""}`;
  };

  const legend = [`│ threshold ${grouped(threshold)}`, `window ${grouped(window)}`];
  if (ceiling < window) legend.splice(1, 0, `ceiling ${grouped(ceiling)}`);
  const margin = " ".repeat(Math.max(...rows.map(([label]) => label.length)));
  return [
    ...table(
      "llrr",
      rows.map(([label, tokens]) => [
        label,
        bar(tokens),
        style("bold", counted(tokens, "token")),
        `${percent(tokens, window)} of the window`,
      ]),
    ),
    `  ${margin}  ${style("dim", legend.join(" · "))}`,
  ];
}

export function unknownWindow(model: string | undefined): string {
  const cause = model
    ? `the context window of "${excerpt(model, 60)}" is not known`
    : "the input names no model, so the context window is not known";
  return `${cause}; pass --window`;
}
