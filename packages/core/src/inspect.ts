import type { History } from "./history/reader.ts";
import { findStructure } from "./history/rounds.ts";
import { tokensOf } from "./history/tokens.ts";
import { knownLimits } from "./measure/capacity.ts";
import type { Views } from "./measure/views.ts";
import { contentOf } from "./tokens/parts.ts";
import type { InspectedItem, Inspection } from "./types/index.ts";
import { at } from "./util/values.ts";

export async function inspect(
  views: Views,
  history: History,
  signal: AbortSignal | undefined,
): Promise<Inspection> {
  const { entries, envelope, preambleTokens } = history;
  const { capacity } = views.capacity(history, await views.limits(history, signal));
  const { rounds, abandoned, orphans } = findStructure(entries);
  const items = entries.map(
    ({ role, tokens, parts, partTokens }): InspectedItem => ({
      role,
      tokens,
      parts: parts.map((part, index) => ({
        type: part.type,
        tokens: at(partTokens, index),
        text: contentOf(part),
        tool: part.type === "call" || part.type === "result" ? part.name || undefined : undefined,
      })),
    }),
  );
  for (const { call, results } of rounds.flatMap((round) => round.exchanges)) {
    for (const { item, index } of results)
      at(at(items, item).parts, index).tool = call.part.name || undefined;
  }

  const breaks = [...abandoned.map(({ call }) => call), ...orphans].sort(
    (one, other) => one.item - other.item,
  );
  return {
    tokens: preambleTokens + tokensOf(entries),
    ...knownLimits(capacity),
    preambleTokens,
    items,
    brokenPairs: (envelope.remote ? [] : breaks).map(({ item, part }) => ({
      problem: part.type === "call" ? "unanswered-call" : "orphaned-result",
      item,
      id: part.id,
      tool: part.name,
    })),
  };
}
