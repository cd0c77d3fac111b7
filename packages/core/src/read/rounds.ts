import type { ResultPart, Role } from "../contracts/parts.ts";
import { at } from "../support/values.ts";
import type { Entry } from "./entry.ts";
import { type Exchange, isAnswered, isAsync, Pairing, type Place } from "./pairs.ts";

/** Items that stay or go together: those from `start` up to, but not including, `end`. */
export interface Round {
  start: number;
  end: number;
  /** The role of its first item. */
  role: Role;
  hasReasoning: boolean;
  /** The calls made in this round. Their results are in it too, unless they came late. */
  exchanges: Exchange[];
}

export interface Structure {
  rounds: Round[];
  /** Calls whose result may yet come. */
  open: Exchange[];
  /** Calls that the conversation has left behind without a result. */
  abandoned: Exchange[];
  /** Results without a call. */
  orphans: Place<ResultPart>[];
}

export function findStructure(entries: readonly Entry[]): Structure {
  const rounds: Round[] = [];
  const orphans: Place<ResultPart>[] = [];
  const pairing = new Pairing();

  const begin = (start: number, role: Role): Round => {
    pairing.endTurn();
    const round: Round = { start, end: start, role, hasReasoning: false, exchanges: [] };
    rounds.push(round);
    return round;
  };

  for (let item = 0; item < entries.length; item++) {
    const entry = at(entries, item);
    const last = rounds.at(-1);
    const previous = entries[item - 1];
    const round = last && previous && joins(last, previous, entry, pairing) ? last : begin(item, entry.role);
    round.end = item + 1;
    for (let index = 0; index < entry.parts.length; index++) {
      const part = at(entry.parts, index);
      if (part.type === "reasoning") round.hasReasoning = true;
      else if (part.type === "call") round.exchanges.push(pairing.call({ item, index, part }));
      else if (part.type === "result" && !pairing.answer({ item, index, part }))
        orphans.push({ item, index, part });
    }
  }
  return { rounds, orphans, ...sortUnanswered(rounds, entries) };
}

function joins(round: Round, previous: Entry, entry: Entry, pairing: Pairing): boolean {
  if (round.role !== "assistant" || previous.isRequest) return false;
  if (entry.role !== "assistant") return entry.role === "tool" || entry.has("result");
  if (previous.role !== "assistant") return false;

  // One model turn may span several items. It is over once it has spoken and owes nothing more.
  if (pairing.isWaiting || !previous.has("text")) return true;
  const [first] = entry.parts;
  if (first?.type === "call" && first.answer !== "hosted") return true;
  return round.hasReasoning && !entry.has("reasoning");
}

function sortUnanswered(
  rounds: readonly Round[],
  entries: readonly Entry[],
): Pick<Structure, "open" | "abandoned"> {
  const open: Exchange[] = [];
  const abandoned: Exchange[] = [];
  const lastRequest = entries.findLastIndex((entry) => entry.isRequest);
  for (const round of rounds) {
    for (const exchange of round.exchanges) {
      if (isAnswered(exchange)) continue;
      const { item, part } = exchange.call;
      const userMovedOn = lastRequest > item;
      if (isAsync(exchange)) open.push(exchange);
      else if (part.answer === "hosted") {
        if (!userMovedOn && part.id !== undefined) open.push(exchange);
      } else (round === rounds.at(-1) && !userMovedOn ? open : abandoned).push(exchange);
    }
  }
  return { open, abandoned };
}
