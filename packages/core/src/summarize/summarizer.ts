import { classifyWith } from "../classify/classify.ts";
import type { ErrorClass } from "../contracts/provider.ts";
import type { SummaryReply, SummaryRequest } from "../contracts/summarizer.ts";
import type { Job } from "../run/job.ts";
import { fingerprint } from "../support/hash.ts";

/** The model that writes summaries for one request. */
export interface Summarizer {
  /** Names it in cache keys and among the lessons learned. */
  id: string;
  call(request: SummaryRequest, maxOutput: number): Promise<string | SummaryReply>;
  classify(error: unknown): ErrorClass;
  /** As configured or listed. Chunks are sized by it, so it must not change with what is learned. */
  nominalWindow: number;
  /** As known now. Every request is checked against it. */
  window: number;
  /** Whether `window` is its own, and not just assumed to be the conversation's. */
  isWindowKnown: boolean;
  maxOutput: number;
  /** Its tokens to one estimated token. */
  ratio: number;
}

const ESTIMATE_MARGIN = 1.1;

export function hasSummarizer<Request, Item>({
  kernel,
  history,
}: Pick<Job<Request, Item>, "kernel" | "history">): boolean {
  const { summarizer } = kernel.settings;
  return summarizer !== false && Boolean(summarizer.summarize ?? summarizer.model ?? history.envelope.model);
}

export async function findSummarizer<Request, Item>(job: Job<Request, Item>): Promise<Summarizer> {
  const { kernel, history, signal } = job;
  const options = kernel.settings.summarizer || {};
  const provider = options.provider ?? kernel.provider;
  const ownModel = history.envelope.model;
  const model = options.model ?? (options.summarize ? "" : (ownModel ?? ""));
  const id = `summarizer:${fingerprint([model, options.params])}`;

  const isOwnModel = !options.provider && !options.summarize && model === ownModel;
  let limits = isOwnModel ? job.limits : undefined;
  if (!isOwnModel && !options.summarize) limits = await kernel.models.limits(provider, model, signal, id);
  // A summarizer that tells nothing is taken to be no larger than the conversation's model.
  const stated = options.window ?? (isOwnModel ? undefined : (limits?.maxInput ?? limits?.window));

  return {
    id,
    async call(request, maxOutput) {
      if (options.summarize) return options.summarize(request);
      return (await provider.summarize?.({ ...request, model, maxOutput, params: options.params })) ?? "";
    },
    classify: (error) => classifyWith(provider, kernel.settings.errorPatterns, error),
    nominalWindow: stated ?? job.limits?.window ?? Infinity,
    window: stated ?? job.capacity.window,
    isWindowKnown: stated !== undefined || isOwnModel,
    maxOutput: limits?.maxOutput ?? Infinity,
    ratio: Math.max(ESTIMATE_MARGIN, stated === undefined ? kernel.models.density(ownModel).ratio : 1),
  };
}
