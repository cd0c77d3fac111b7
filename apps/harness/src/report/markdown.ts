import type { Result } from "../run.ts";
import { inMarkup, printable } from "./escape.ts";
import { describeFailure } from "./failure.ts";
import { toMatrix } from "./matrix.ts";

export function toMarkdown(results: readonly Result[]): string {
  const { targets, rows, failures, skips, totals } = toMatrix(results);
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const sdks = new Set(results.flatMap(({ sdk }) => sdk ?? []));
  return [
    "# Conformance",
    "",
    `${totals}. SDKs: ${inMarkup([...sdks].join(", ") || "none")}.`,
    "",
    row(["Scenario", ...targets]),
    row(["---", ...targets.map(() => "---")]),
    ...rows.map(({ scenario, cells }) =>
      row([scenario, ...cells.map((cell) => (cell?.status === "fail" ? "**FAIL**" : (cell?.status ?? "")))]),
    ),
    ...(skips.length > 0
      ? ["", "## Skipped", "", row(["Scenarios", "Targets", "Reason"]), row(["---", "---", "---"])]
      : []),
    ...skips.map((skip) => row([skip.scenarios.join(", "), skip.targets.join(", "), inMarkup(skip.reason)])),
    ...failures.flatMap((result) => [
      "",
      `## Failed: ${result.target} ${result.scenario}`,
      "",
      // An indented block has no fence that its text could close.
      ...describeFailure(result).map((text) => `    ${printable(text)}`),
    ]),
    "",
  ].join("\n");
}
