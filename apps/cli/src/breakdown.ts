import type { Inspection } from "@contextfold/core";
import type { Conversation } from "./input/conversation.ts";

type Item = Inspection["items"][number];
type Part = Item["parts"][number];

export type Category =
  "preamble" | "system" | "user" | "assistant" | "reasoning" | "toolCalls" | "toolResults";

/** What `inspect --json` prints. Scripts rely on it: members may be added, but none changed or removed. */
export interface Breakdown {
  format: string;
  model: string | null;
  items: number;
  tokens: number;
  window: number | null;
  ceiling: number | null;
  threshold: number | null;
  /** These add up to `tokens`. */
  roles: Record<Category, number>;
  tools: ToolUse[];
  largest: LargeItem[];
  brokenPairs: BrokenPair[];
}

export interface ToolUse {
  name: string | null;
  calls: number;
  tokens: number;
  callTokens: number;
  resultTokens: number;
}

/** An item, described by its largest part. */
export interface LargeItem {
  item: number;
  tokens: number;
  role: Category;
  tool: string | null;
  preview: string;
}

export interface BrokenPair {
  item: number;
  problem: Inspection["brokenPairs"][number]["problem"];
  id: string | null;
  tool: string | null;
}

const LARGEST_ITEMS = 10;
const PREVIEW_LENGTH = 120;

export function breakDown({ provider, model }: Conversation, inspection: Inspection): Breakdown {
  const { items, tokens, window, ceiling, threshold, brokenPairs } = inspection;
  return {
    format: provider.format.name,
    model: model ?? null,
    items: items.length,
    tokens,
    window: window ?? null,
    ceiling: ceiling ?? null,
    threshold: threshold ?? null,
    roles: byRole(inspection),
    tools: byTool(items),
    largest: largestOf(items),
    brokenPairs: brokenPairs.map(({ item, problem, id = null, tool = null }) => ({
      item,
      problem,
      id,
      tool,
    })),
  };
}

// Some formats put tool results in the user's messages, so the part counts for more than the item's role.
function categoryOf({ role }: Item, part: Part | undefined): Category {
  if (part?.type === "result" || role === "tool") return "toolResults";
  if (part?.type === "call") return "toolCalls";
  return part?.type === "reasoning" ? "reasoning" : role;
}

function byRole({ items, preambleTokens: preamble }: Inspection): Record<Category, number> {
  const roles = { preamble, system: 0, user: 0, assistant: 0, reasoning: 0, toolCalls: 0, toolResults: 0 };
  for (const item of items) {
    let framing = item.tokens;
    for (const part of item.parts) {
      roles[categoryOf(item, part)] += part.tokens;
      framing -= part.tokens;
    }
    roles[categoryOf(item, item.parts[0])] += framing;
  }
  return roles;
}

function byTool(items: readonly Item[]): ToolUse[] {
  const traffic = items.flatMap(({ parts }) =>
    parts.filter(({ type }) => type === "call" || type === "result"),
  );
  const tokensOf = (parts: readonly Part[]): number => parts.reduce((total, part) => total + part.tokens, 0);
  return [...Map.groupBy(traffic, ({ tool }) => tool ?? null)]
    .map(([name, parts]): ToolUse => {
      const calls = parts.filter(({ type }) => type === "call");
      const tokens = tokensOf(parts);
      const callTokens = tokensOf(calls);
      return { name, calls: calls.length, tokens, callTokens, resultTokens: tokens - callTokens };
    })
    .sort(largestFirst);
}

function largestOf(items: readonly Item[]): LargeItem[] {
  return [...items.entries()]
    .sort(([, one], [, other]) => largestFirst(one, other))
    .slice(0, LARGEST_ITEMS)
    .map(([index, item]) => {
      const [part] = item.parts.toSorted(largestFirst);
      const role = categoryOf(item, part);
      return { item: index, tokens: item.tokens, role, tool: part?.tool ?? null, preview: previewOf(part) };
    });
}

function previewOf(part: Part | undefined): string {
  if (!part) return "";
  if (!part.text) return `[${part.type}]`;
  const opening = part.text.trimStart().slice(0, 10 * PREVIEW_LENGTH);
  return [...opening.replace(/\s+/g, " ")].slice(0, PREVIEW_LENGTH).join("").trimEnd();
}

function largestFirst(one: { tokens: number }, other: { tokens: number }): number {
  return other.tokens - one.tokens;
}
