/** The first `labels` columns are text, and the rest are figures. */
export function table(head: readonly string[], rows: readonly (string | number)[][], labels = 1): string {
  const rule = head.map((_, column) => (column < labels ? "---" : "---:"));
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`;
  return [head, rule, ...rows].map(line).join("\n");
}

/** What is not a finite number, such as a share of nothing, is shown as a dash. */
export function figure(value: number, digits = 0, unit = ""): string {
  if (!Number.isFinite(value)) return "–";
  return (
    value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit
  );
}

export const percent = (share: number): string => figure(100 * share, 1, "%");
export const millions = (tokens: number): string => figure(tokens / 1e6, 2, "M");
export const times = (ratio: number): string => figure(ratio, 1, "×");
export const mebibytes = (bytes: number): string => figure(bytes / 2 ** 20, 1, " MiB");
export const milliseconds = (ms: number): string => figure(ms, ms < 1 ? 2 : ms < 100 ? 1 : 0, " ms");

/** Text from outside, made safe for one line of a terminal. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu, "\ufffd");
}

export function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
}
