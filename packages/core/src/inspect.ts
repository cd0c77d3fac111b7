import type { Part, Role } from "./contracts/parts.ts";
import type { Kernel } from "./kernel.ts";
import { contentOf } from "./measure/parts.ts";
import { tokensOf } from "./measure/size.ts";
import type { History } from "./read/history.ts";
import { findStructure } from "./read/rounds.ts";
import type { Report } from "./report.ts";
import { knownLimits } from "./run/account.ts";
import { findCapacity, findLimits } from "./run/standing.ts";
import { at } from "./support/values.ts";

/** Where the tokens of a whole history are, by the estimate. */
export interface Inspection extends Pick<Report, "tokens" | "window" | "ceiling" | "threshold"> {
  /** The system prompt and tool definitions, where they are not items. */
  preambleTokens: number;
  items: InspectedItem[];
  brokenPairs: BrokenPair[];
}

export interface InspectedItem {
  role: Role;
  tokens: number;
  parts: { type: Part["type"]; tokens: number; text: string; tool: string | undefined }[];
}

export interface BrokenPair {
  problem: "unanswered-call" | "orphaned-result";
  /** The index of the item that holds the call or the result. */
  item: number;
  id: string | undefined;
  tool: string | undefined;
}

export async function inspect<Request, Item>(
  kernel: Kernel<Request, Item>,
  history: History<Request, Item>,
): Promise<Inspection> {
  const { entries, envelope, preambleTokens } = history;
  const limits = await findLimits(kernel, envelope.model, undefined);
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
    ...knownLimits(findCapacity({ kernel, history, limits }).capacity),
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
