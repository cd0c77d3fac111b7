import { estimateTokens } from "../measure/estimate.ts";
import type { Round } from "../read/rounds.ts";
import type { Job } from "../run/job.ts";
import { planChunks } from "./chunks.ts";
import { Condenser } from "./condense.ts";
import { notesPassage, type Passage, passageOf } from "./passages.ts";
import { findSummarizer } from "./summarizer.ts";
import { buildForest, FAN_IN } from "./tree.ts";

/** The rest of a summarizer's window is for the prompt, the reply and the error of the estimate. */
const CHUNK_SHARE = 0.6;
const SMALLEST_CHUNK = 500;
/** Notes are read again at every merge, so they are kept short beside their chunk. */
const TOKENS_READ_PER_WORD = 32;
const FINAL_WORDS = 1500;
const ACTIVITY_TOKENS = 800;

export interface SummaryTask {
  rounds: readonly Round[];
  budget: number;
  earlierCuts: readonly number[];
  /** The digest's lines on what the tools did, within a budget. */
  activity(budget: number): readonly string[];
}

export interface SummaryPlan<Request, Item> {
  condenser: Condenser<Request, Item>;
  chunks: Passage[][];
  /** What the final step may be shown of the tools' activity. */
  activityTokens: number;
}

export async function planSummary<Request, Item>(
  job: Job<Request, Item>,
  rounds: readonly Round[],
  earlierCuts: readonly number[],
): Promise<SummaryPlan<Request, Item>> {
  const summarizer = await findSummarizer(job);
  const fitting = Math.max(SMALLEST_CHUNK, Math.floor(CHUNK_SHARE * summarizer.nominalWindow));
  const chunkTokens = Math.min(job.kernel.settings.summary.chunkTokens, fitting);
  return {
    condenser: new Condenser(job, summarizer, {
      maxTokens: Math.floor(chunkTokens / FAN_IN),
      maxWords: Math.ceil(chunkTokens / TOKENS_READ_PER_WORD),
    }),
    chunks: planChunks(job.outline, rounds, chunkTokens, earlierCuts),
    activityTokens: Math.min(ACTIVITY_TOKENS, chunkTokens / 16),
  };
}

/** Summarizes original items, never a view: chunk by chunk, merged as a tree, and then one final step. */
export async function summarize<Request, Item>(job: Job<Request, Item>, task: SummaryTask): Promise<string> {
  const { signal, instructions } = job;
  const { condenser, chunks, activityTokens } = await planSummary(job, task.rounds, task.earlierCuts);
  const finalAsk = { maxTokens: task.budget, maxWords: FINAL_WORDS, instructions };

  const [first] = chunks;
  if (!first) return "";
  // Guidance can only keep a detail if the step that gets it still sees the detail.
  if (chunks.length === 1 && instructions) return condenser.final(first, finalAsk, signal);

  // With the sealed chunks written ahead, one call is left if the final step reads the open chunk itself.
  const open = (job.kernel.settings.background && chunks.pop()) || [];
  const summaries = await condenser.nodes(buildForest(condenser.seed, chunks), signal);
  const [only = ""] = summaries;
  if (chunks.length === 1 && open.length === 0 && estimateTokens(only) <= task.budget) return only;

  const activity = task.activity(activityTokens).join("\n");
  const log = activity ? [passageOf("log of the newest tool calls", activity)] : [];
  return condenser.final([...summaries.map(notesPassage), ...open, ...log], finalAsk, signal);
}
