import type { CallPart, ResultPart } from "../contracts/parts.ts";
import { firstVisible } from "../measure/size.ts";
import type { Entry } from "../read/entry.ts";
import type { History } from "../read/history.ts";
import { findStructure, type Round } from "../read/rounds.ts";
import { at } from "../support/values.ts";

/** What planning needs to know about a history. */
export interface Outline<Item = unknown>
  extends Pick<History<unknown, Item>, "entries" | "pins" | "current"> {
  rounds: readonly Round[];
  /** By item, the round that it belongs to. */
  roundOf: readonly Round[];
  callOf: ReadonlyMap<ResultPart, CallPart>;
  /** Items that answer a call of an earlier round. */
  lateResults: readonly { round: Round; item: number }[];
  /** Rounds that are sent whole wherever the cut falls: instructions, pins and open calls. */
  permanent: ReadonlySet<Round>;
  /** The newest round that is not an instruction. It always stays. */
  newest: Round | undefined;
  /** The first item after the leading instructions. */
  firstTurn: number;
  /** The first item that the model has not answered yet. */
  unreadFrom: number;
  /** The first item that the provider's own compaction has not superseded. */
  visibleFrom: number;
  /** The newest item of the provider's own compaction, or -1. */
  native: number;
  /** Media that the user sent after the current request, in a message without words, such as a voice note; or -1. */
  attachment: number;
}

export function outlineOf<Item>({ entries, pins, current }: History<unknown, Item>): Outline<Item> {
  const { rounds, open } = findStructure(entries);
  const roundOf: Round[] = [];
  const callOf = new Map<ResultPart, CallPart>();
  const permanent = new Set<Round>();
  const lateResults: Outline["lateResults"][number][] = [];
  for (const round of rounds) {
    while (roundOf.length < round.end) roundOf.push(round);
    if (round.role === "system") permanent.add(round);
    for (const { call, results } of round.exchanges) {
      for (const { item, part } of results) {
        callOf.set(part, call.part);
        if (item >= round.end) lateResults.push({ round, item });
      }
    }
  }
  for (const pin of pins) permanent.add(at(roundOf, pin));
  const newest = rounds.findLast((round) => round.role !== "system");
  for (const { call } of open) if (roundOf[call.item] !== newest) permanent.add(at(roundOf, call.item));

  return {
    entries,
    pins,
    current,
    rounds,
    roundOf,
    callOf,
    lateResults,
    permanent,
    newest,
    firstTurn: entries.findIndex((entry) => entry.role !== "system"),
    unreadFrom: entries.findLastIndex((entry) => entry.role === "assistant") + 1,
    visibleFrom: firstVisible(entries),
    native: entries.findLastIndex((entry) => entry.has("native")),
    attachment: findAttachment(entries, rounds, current),
  };
}

function findAttachment(entries: readonly Entry[], rounds: readonly Round[], current: number): number {
  let attachment = -1;
  // After a call, a message of media is how some APIs have to pass on a tool's screenshot.
  let followsCall = false;
  for (const { role, start, exchanges } of rounds) {
    if (role === "assistant") followsCall = exchanges.length > 0;
    else if (role === "user" && start > current && !followsCall && at(entries, start).has("media"))
      attachment = start;
  }
  return attachment;
}

/** A model turn that ends in words: the model is waiting for the user. */
export function isFinalAnswer({ rounds, roundOf, entries }: Outline, index: number): boolean {
  const round = at(roundOf, index);
  const entry: Entry = at(entries, index);
  const isFollowedByModel = round !== rounds.at(-1) && entries[round.end]?.role === "assistant";
  return entry.role === "assistant" && index === round.end - 1 && !entry.has("call") && !isFollowedByModel;
}
