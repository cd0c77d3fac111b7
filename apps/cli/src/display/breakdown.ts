import type { Breakdown, Category } from "../breakdown.ts";
import type { Conversation } from "../input/conversation.ts";
import { placeOfItem } from "../input/place.ts";
import { gauge, unknownWindow } from "./gauge.ts";
import type { Style } from "./style.ts";
import { excerpt, grouped, paragraphs, percent, table, title, widthOf } from "./text.ts";

const LABELS: Readonly<Record<Category, string>> = {
  preamble: "prompt and tools",
  system: "system",
  user: "user",
  assistant: "assistant",
  reasoning: "reasoning",
  toolCalls: "tool calls",
  toolResults: "tool results",
};

const MAX_ROWS = 12;
const NAME_WIDTH = 28;
const BAR_CELLS = 20;
const MIN_PREVIEW_WIDTH = 16;

export function renderBreakdown(
  conversation: Conversation,
  breakdown: Breakdown,
  style: Style,
  columns: number | undefined,
): string {
  const size = gauge({ Size: breakdown.tokens }, breakdown, style);
  if (breakdown.window === null) size.push(`  ${style("dim", `(${unknownWindow(conversation.model)})`)}`);
  return paragraphs(
    [title(conversation, style)],
    size,
    roles(breakdown, style),
    tools(breakdown, style),
    largest(breakdown, style, columns || 100),
    brokenPairs(breakdown, conversation, style),
  );
}

function roles({ roles, tokens }: Breakdown, style: Style): string[] {
  const rows = (Object.keys(LABELS) as Category[])
    .filter((category) => roles[category] > 0)
    .map((category) => [LABELS[category], ...share(roles[category], tokens, style)]);
  return section(["By role", "tokens"], "lrrl", rows, style);
}

function tools({ tools, tokens }: Breakdown, style: Style): string[] {
  const rows = tools
    .slice(0, MAX_ROWS)
    .map((tool) => [nameOf(tool.name), grouped(tool.calls), ...share(tool.tokens, tokens, style)]);
  return [...section(["By tool", "calls", "tokens"], "lrrrl", rows, style), ...rest(tools, style)];
}

function largest({ largest }: Breakdown, style: Style, columns: number): string[] {
  const rows = largest.map(({ item, tokens, role, tool }) => [
    `item ${item}`,
    grouped(tokens),
    tool === null ? LABELS[role] : `${nameOf(tool)} ${role === "toolCalls" ? "call" : "result"}`,
  ]);
  const heading = ["Largest", "tokens"];
  const taken = Math.max(...table("lrl", [heading, ...rows]).map(widthOf));
  const width = Math.max(columns - taken - 2, MIN_PREVIEW_WIDTH);
  const previews = largest.map(({ preview }) => style("dim", excerpt(preview, width)));
  return section(
    heading,
    "lrll",
    rows.map((row, index) => [...row, previews[index] ?? ""]),
    style,
  );
}

function brokenPairs({ brokenPairs }: Breakdown, { lines }: Conversation, style: Style): string[] {
  if (brokenPairs.length === 0) return [`  ${style("green", "No broken pairs")} of tool calls and results.`];
  const rows = brokenPairs
    .slice(0, MAX_ROWS)
    .map(({ item, problem, tool, id }) => [
      placeOfItem(item, lines),
      style("yellow", problem === "unanswered-call" ? "call without a result" : "result without a call"),
      [tool && nameOf(tool), id && excerpt(id, 40)].filter(Boolean).join(" "),
    ]);
  return [...section(["Broken pairs"], "lll", rows, style), ...rest(brokenPairs, style)];
}

function section(heading: string[], alignment: string, rows: string[][], style: Style): string[] {
  if (rows.length === 0) return [];
  return table(alignment, [
    heading.map((cell, column) => style(column === 0 ? "bold" : "dim", cell)),
    ...rows,
  ]);
}

function share(tokens: number, total: number, style: Style): string[] {
  const bar = "■".repeat(Math.round((BAR_CELLS * tokens) / total));
  return [grouped(tokens), percent(tokens, total), style("cyan", bar)];
}

function rest({ length }: readonly unknown[], style: Style): string[] {
  return length > MAX_ROWS
    ? [`  ${style("dim", `and ${grouped(length - MAX_ROWS)} more; --json lists all`)}`]
    : [];
}

function nameOf(tool: string | null): string {
  return tool === null ? "(unknown)" : excerpt(tool, NAME_WIDTH);
}
