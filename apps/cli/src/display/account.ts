import type { Compaction, Report } from "@contextfold/core";
import type { Conversation } from "../input/conversation.ts";
import { printable } from "./escape.ts";
import { gauge, unknownWindow } from "./gauge.ts";
import type { Style } from "./style.ts";
import { counted, grouped, paragraphs, table, title } from "./text.ts";

type Row = [label: string, text: string];

const STEPS: Readonly<Record<Compaction["steps"][number], string>> = {
  prune: "pruned old tool results",
  cut: "cut the oldest rounds",
  clip: "clipped the largest parts",
  "strip-reasoning": "dropped reasoning",
};

/** What `compact` did to a conversation, or why it did nothing. */
export function renderAccount(
  conversation: Conversation,
  report: Report,
  path: string | undefined,
  style: Style,
): string {
  const done = report.compacted ? report.compaction : undefined;
  const sizes = done ? { Before: done.tokensBefore, After: done.tokensAfter } : { Size: report.tokens };
  const rows: Row[] = done ? changes(done, conversation.itemCount) : [["Not compacted", whyNot(report)]];
  for (const { code, message } of report.warnings) {
    const text = code === "unknown-window" ? unknownWindow(conversation.model) : message;
    rows.push([style("yellow", "Warning"), text]);
  }
  if (path) rows.push(["Written to", path]);

  return paragraphs(
    [title(conversation, style)],
    gauge(sizes, report, style),
    table(
      "ll",
      rows.map(([label, text]) => [label, printable(text)]),
    ),
  );
}

function changes(compaction: Compaction, itemCount: number): Row[] {
  const { steps, strategy, fallbacks, removedItems, shortenedParts } = compaction;
  const rows: Row[] = [["Steps", steps.map((step) => STEPS[step]).join(", ")]];
  if (strategy) {
    rows.push(["Strategy", strategy]);
    for (const passed of fallbacks)
      rows.push(["", `in place of ${passed.strategy} (${asClause(passed.reason)})`]);
  }
  const { calls, inputTokens, outputTokens } = compaction.summarizer;
  if (calls > 0) {
    const cost = `${grouped(inputTokens)} tokens in, ${grouped(outputTokens)} out`;
    rows.push(["Summarizer", `${counted(calls, "call")}, ${cost}`]);
  }
  if (removedItems > 0) {
    const standIn = compaction.summary ? "summary" : "digest";
    rows.push([
      "Removed",
      `${grouped(removedItems)} of ${counted(itemCount, "item")}; a ${standIn} stands in for them`,
    ]);
  }
  if (shortenedParts > 0)
    rows.push(["Shortened", `${counted(shortenedParts, "part")} of the items that stay`]);
  return rows;
}

function whyNot({ compaction, tokens, threshold, warnings }: Report): string {
  if (warnings.some(({ code }) => code === "remote-history")) return "this is not the whole history";
  if (compaction?.trigger === "manual") return "there is nothing to remove or shorten";
  if (tokens > (threshold ?? Infinity)) return "it fits, and too little of it can be removed or shortened";
  return "it is within the threshold; --force compacts anyway";
}

function asClause(sentence: string): string {
  return sentence.replace(/^./, (letter) => letter.toLowerCase()).replace(/\.$/, "");
}
