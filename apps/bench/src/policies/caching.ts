import { type CompactorOptions, createCompactor, type SummaryReply } from "@contextfold/core";
import type { ModelSummaryRequest } from "@contextfold/core/adapter";
import { judge, sharedPrefix } from "../judge/judge.ts";
import type { Tally } from "../judge/tally.ts";
import { countTokens, viewTokens } from "../judge/tokens.ts";
import type { Json } from "../support/json.ts";
import type { Message } from "../transcripts/message.ts";
import { requestOf, type Transcript, toTranscript } from "../transcripts/transcript.ts";
import { countingProvider } from "./contextfold.ts";

export interface SummaryCall {
  tokens: number;
  reusedTokens: number;
  outputTokens: number;
}

export interface Run {
  tallies: Tally[];
  /** The calls of each compaction that made any. */
  summaries: SummaryCall[][];
}

export type Options = Pick<CompactorOptions<object, unknown>, "threshold" | "summarizer"> & {
  cache?: { workingSet?: number; warmSummary?: boolean };
};

/** Misses are counted from this size on, as in the replay. */
export const JUDGED_WINDOW = 32_000;
const WINDOW = 1_000_000;
const LONG_PAUSE_MS = 2 * 60 * 60 * 1000;

/** Replays a transcript at a window that it never fills. The clock moves only where `isCold` says that the cache expires. */
export async function replayWithCache(
  transcript: Transcript,
  { cache, ...options }: Options,
  isCold: (request: number) => boolean,
): Promise<Run> {
  const { format } = transcript;
  const summaries: SummaryCall[][] = [];
  const read = (request: object): { tools: string; messages: Message[] } =>
    toTranscript("view", format, request as Json);
  let [now, index] = [0, 0];
  let calls: SummaryCall[] = [];
  let previous: Message[] = [];

  // For such a model, the message that asks for the summary ends the turn, and the cache holds only what came before it.
  const { forgetsReasoning } = format.provider().format.read(transcript.body);
  const readable = (): Message[] =>
    forgetsReasoning
      ? previous.slice(0, previous.findLastIndex(({ role }) => role === "user") + 1)
      : previous;

  const summarize = async ({ prompt, view }: ModelSummaryRequest): Promise<SummaryReply> => {
    const words = Number(/(\d+) words\.$/.exec(prompt)?.[1]);
    const line = (_: unknown, number: number): string =>
      `Note ${index + calls.length + number} says that the work went on.`;
    const text = Array.from({ length: Math.ceil(words / 8) }, line).join("\n");
    const { tools, messages } = view ? read(view) : { tools: "", messages: [] };
    const reusedTokens = view && !isCold(index) ? viewTokens(tools, sharedPrefix(messages, readable())) : 0;
    calls.push({
      tokens: view ? viewTokens(tools, messages) : countTokens(prompt),
      reusedTokens,
      outputTokens: countTokens(text),
    });
    return { text };
  };
  const compactor = createCompactor({
    ...options,
    provider: { ...countingProvider(format), summarize, summarizesView: () => true },
    window: WINDOW,
    cache: cache && { ...cache, now: () => now },
  });

  const tallies = await judge(transcript, JUDGED_WINDOW, async (request) => {
    now += isCold(index) ? LONG_PAUSE_MS : 0;
    calls = [];
    const prepared = await compactor.prepare({ model: "model", ...requestOf(transcript, request) });
    const { tools, messages } = read(prepared.request);
    compactor.observe(prepared, { reply: viewTokens(tools, messages) });
    if (calls.length > 0) summaries.push(calls);
    [previous, index] = [messages, index + 1];
    return messages;
  });
  return { tallies, summaries };
}
