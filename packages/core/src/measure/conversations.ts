// There are no sessions, so a conversation is known only by its history. Each request starts with a copy of what the
// latest request before it learned. Conversations that open alike therefore part ways where their histories do.

import type { History } from "../history/reader.ts";
import type { LearnedSizes } from "../types/index.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";
import { at } from "../util/values.ts";
import { NO_EVIDENCE, type RatioEvidence } from "./ratio.ts";

/**
 * What one conversation has shown about one model. Its members are replaced and never changed, so copies share them.
 */
export interface Observations {
  /** Tells its evidence from that of other conversations. It is assigned with the first such evidence. */
  id?: number | undefined;
  /** A member that is there but `undefined` was proved wrong, and is not taken over from a checkpoint again. */
  lessons: Readonly<Partial<Record<LimitName, Lesson | undefined>>>;
  ratio: RatioEvidence;
  sample?: UsageSample | undefined;
  /** A count that looked wrong, waiting for a second one. */
  suspect?: Suspect | undefined;
  /** The provider's counts have proved not to be the size of the prompt, and are ignored until this time. */
  ignoresUsageUntil?: number | undefined;
  /** The largest prompt that the provider has counted. */
  largestCount?: number | undefined;
  /** The latest request that was answered, which is what the prompt cache holds. */
  cached?:
    | { at: number; items: number; tokens: number; checkpoint: string | undefined; misses: number }
    | undefined;
}

/** The limits that can be learned. The last three are 0 if the provider refuses any such thing. */
export interface LearnedLimits extends LearnedSizes {
  /** An output allowance that does not fit beside the prompt. */
  excessOutput?: number | undefined;
  /** Roles that do not alternate. */
  repeatedRoles?: number | undefined;
  /** A request that refers to an earlier reply. */
  chaining?: number | undefined;
}

export type LimitName = keyof LearnedLimits;

/** A limit that one conversation has run into. */
export interface Lesson {
  limit: number;
  /** How often it was run into. It is 0 if the only evidence is not credible. */
  strikes: number;
  until: number;
  /** How many requests have been accepted under it. */
  served: number;
}

/** What the provider counted for one view. */
export interface UsageSample {
  checkpoint: string | undefined;
  text: number;
  live: number;
  counted: number | undefined;
  reported: number;
}

export interface Suspect {
  sent: number;
  reported: number;
}

interface State {
  byModel: Map<string, Observations>;
  /** The model's last item and the key there. A later history has the same unless it was rewritten. */
  lastTurn: { item: number; key: string | undefined };
  /** Two content hashes that confirm a match by anchor. One of them survives any usual change. */
  landmarks: readonly string[];
  continuity: Continuity;
}

/** How a history relates to that of a recent request, up to the model's last turn in that one. */
export type Continuity = "extended" | "rewritten" | "unknown";

/** Keeps what recent requests have learned, by their histories. */
export class Conversations {
  readonly #states = new Lru<State>(8 * MEBIBYTE);
  /** By the list of keys, because that is shared by all forms of one request's history. */
  readonly #current = new WeakMap<History["keys"], State>();

  observations(history: History, model: string): Observations {
    const { byModel } = this.#stateOf(history);
    const known = byModel.get(model) ?? { lessons: {}, ratio: NO_EVIDENCE };
    byModel.set(model, known);
    return known;
  }

  continuity(history: History): Continuity {
    return this.#stateOf(history).continuity;
  }

  #stateOf(history: History): State {
    const state = this.#current.get(history.keys) ?? this.#states.get(history.key) ?? this.#inherit(history);
    this.#current.set(history.keys, state);
    return state;
  }

  #inherit(history: History): State {
    const { keys, anchors, lastModelItem } = history;
    const [anchor] = anchors;
    const parent = this.#previous(history);
    const state = {
      byModel: new Map(
        [...(parent?.byModel ?? [])].slice(-MAX_MODELS).map(([model, known]) => [model, { ...known }]),
      ),
      lastTurn: { item: lastModelItem, key: keys[lastModelItem] },
      landmarks: anchor ? landmarksAt(history, anchor.item) : [],
      continuity: continuityOf(history, parent),
    };
    this.#states.set(history.key, state, STATE_BYTES);
    if (anchor) this.#states.set(anchor.key, state, STATE_BYTES);
    return state;
  }

  /** The newest anchor is passed over. A request that has it too is a sibling, such as one with the same examples. */
  #previous(history: History): State | undefined {
    const { keys, anchors } = history;
    let next = 1;
    for (let item = keys.length - 1; item >= 0; item--) {
      const exact = this.#states.get(at(keys, item));
      if (exact) return exact;
      if (anchors[next]?.item !== item) continue;
      const similar = this.#states.get(at(anchors, next++).key);
      if (similar && landmarksAt(history, item).some((hash) => similar.landmarks.includes(hash)))
        return similar;
    }
    return undefined;
  }
}

/** A request that is more than this many of the model's items back is no longer recent. */
const RECENT_ITEMS = 4;

function continuityOf({ keys, anchors }: History, parent: State | undefined): Continuity {
  if (!parent) return "unknown";
  const { item, key } = parent.lastTurn;
  if (keys[item] !== key) return "rewritten";
  return item >= (anchors[RECENT_ITEMS]?.item ?? -1) ? "extended" : "unknown";
}

/** Half the size of a state, since each is stored under two keys. */
const STATE_BYTES = 512;
const MAX_MODELS = 4;

/** The first item of the conversation, and the one that the model's turn at `item` answered. */
function landmarksAt({ entries }: History, item: number): string[] {
  let answered = item;
  while (entries[answered]?.role === "assistant" || entries[answered]?.role === "system") answered--;
  const first = entries.find(({ role }) => role !== "system");
  return [first, entries[answered]].flatMap((entry) => entry?.shortHash ?? []);
}
