// If nearly every item changes, as it does when each carries its age, no outline leads to the lost checkpoint. Such a
// conversation still shows as a run of first compactions whose newest items differ only in their figures.

import type { Loss } from "../checkpoint/rebase.ts";
import type { History } from "../history/reader.ts";
import type { Models } from "../measure/models.ts";
import { stabilityAfter } from "../plan/stability.ts";
import { contentOf } from "../tokens/parts.ts";
import type { Checkpoint } from "../types/index.ts";
import { sha256 } from "../util/hash.ts";
import { Lru, MEBIBYTE } from "../util/lru.ts";

interface Recent {
  /** The key of the history at the item that this is remembered by. */
  key: string | undefined;
  /** How many first compactions have come in a row. */
  run: number;
  revision: number;
  layout: Loss["layout"];
}

/** Unrelated conversations from one template look alike too, so it takes this many before one counts as a loss. */
const MIN_RUN = 3;
/** The newest items may be worded otherwise on the next request, so this many of the model's are passed over. */
const SETTLED = 2;
const REACH = 12;
const ITEMS_COMPARED = 6;
const TEXT_COMPARED = 1000;

/** Notices lost checkpoints that the store cannot find. It works within one process. */
export class Lookalikes {
  readonly #models: Pick<Models, "continuity">;
  readonly #recent = new Lru<Recent>(MEBIBYTE);

  constructor(models: Pick<Models, "continuity">) {
    this.#models = models;
  }

  findLoss(history: History, latest: Checkpoint | undefined): Loss | undefined {
    const recent = this.#find(history, latest);
    if (!recent || recent.run < MIN_RUN) return undefined;
    // The compactions of the run were losses too.
    const { instability } = recent.layout.instability ? recent.layout : stabilityAfter(0, true);
    return {
      cause: "changed",
      changed: new Set(),
      revision: recent.revision,
      layout: { ...recent.layout, instability },
    };
  }

  /** `replaced` is the checkpoint that was found before this one was made. */
  remember(history: History, { revision, layout }: Checkpoint, replaced: Checkpoint | undefined): void {
    const item = history.anchors[SETTLED]?.item;
    if (item === undefined) return;
    const { cut, summarizedCuts, instability } = layout;
    const run = (this.#find(history, replaced)?.run ?? 0) + 1;
    const known = { cut, summarizedCuts, instability };
    this.#recent.set(shapeAt(history, item), { key: history.keys[item], run, revision, layout: known }, 256);
  }

  #find(history: History, latest: Checkpoint | undefined): Recent | undefined {
    if (this.#models.continuity(history) === "extended") return undefined;
    for (const { item } of history.anchors.slice(SETTLED + 1, REACH)) {
      const recent = this.#recent.get(shapeAt(history, item));
      if (!recent) continue;
      const isLost = recent.key !== history.keys[item] && item >= (latest?.history.length ?? 0);
      return isLost ? recent : undefined;
    }
    return undefined;
  }
}

function shapeAt({ root, entries }: History, item: number): string {
  const parts = entries
    .slice(Math.max(0, item + 1 - ITEMS_COMPARED), item + 1)
    .flatMap((entry) => entry.parts);
  const texts = parts.map((part) => contentOf(part).replace(/\d+/g, "0").slice(0, TEXT_COMPARED));
  return sha256([root, item, ...texts].join("\n"));
}
