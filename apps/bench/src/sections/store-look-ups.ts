import { type AnthropicRequest, anthropic } from "@contextfold/anthropic";
import { type Compactor, createCompactor, memoryStore, type Store } from "@contextfold/core";
import { median } from "../support/statistics.ts";

export const SAMPLES = 100;
const WRITERS = 16;
const ANSWER = "The crew moved some boxes near the door. ".repeat(30);

export interface LookUp {
  store: string;
  conversations: number;
  ms: number;
}

/** Fills the stores to each count in turn, and gives the median time that finding a conversation then takes. */
export async function timeLookUps(
  stores: ReadonlyMap<string, () => Store>,
  counts: readonly number[],
): Promise<LookUp[]> {
  const writer = compactorOn(writingTo([...stores.values()].map((open) => open())));
  const checkpoints: (string | undefined)[] = [];
  const lookUps: LookUp[] = [];
  let stored = 0;

  for (const count of counts) {
    const fill = async (): Promise<void> => {
      while (stored < count) {
        const index = stored++;
        checkpoints[index] = (await writer.prepare(conversation(index))).report.checkpoint;
      }
    };
    await Promise.all(Array.from({ length: WRITERS }, fill));

    for (const [store, open] of stores) {
      const samples: number[] = [];
      for (let sample = 0; sample < SAMPLES; sample++) {
        const index = Math.floor((sample * count) / SAMPLES);
        samples.push(await timeLookUp(open(), index, checkpoints[index]));
      }
      lookUps.push({ store, conversations: count, ms: median(samples) });
    }
  }
  return lookUps;
}

/** Lets one compaction fill every store. */
function writingTo(stores: readonly Store[]): Store {
  return {
    ...memoryStore(),
    async put(checkpoint, call) {
      for (const store of stores) await store.put(checkpoint, call);
      return checkpoint;
    },
    async archive(conversation, call) {
      for (const store of stores) await store.archive?.(conversation, call);
      return undefined;
    },
  };
}

async function timeLookUp(store: Store, index: number, expected: string | undefined): Promise<number> {
  let waited = 0;
  const timed =
    <Given extends unknown[], Result>(method: (...given: Given) => Promise<Result>) =>
    async (...given: Given): Promise<Result> => {
      const start = performance.now();
      const result = await method.apply(store, given);
      waited += performance.now() - start;
      return result;
    };
  const watched = {
    ...store,
    find: timed(store.find),
    ...(store.archive && { archive: timed(store.archive) }),
  };

  const { report } = await compactorOn(watched).prepare(conversation(index));
  if (!expected || report.checkpoint !== expected || report.compacted)
    throw new Error("A conversation's checkpoint was not found in the store.");
  if (report.warnings[0]) throw new Error(`A look-up gave a warning: ${report.warnings[0].message}`);
  return waited;
}

function compactorOn(store: Store): Compactor<AnthropicRequest> {
  return createCompactor({ provider: anthropic(), window: 1000, summarizer: false, store });
}

/** The first four messages are the same in all. */
function conversation(index: number): AnthropicRequest {
  const turns = ["Hello.", "What happened today?", `And at depot ${index}?`].flatMap((question) => [
    { role: "user" as const, content: question },
    { role: "assistant" as const, content: ANSWER },
  ]);
  return { messages: [...turns, { role: "user", content: "What is left to do?" }] };
}
