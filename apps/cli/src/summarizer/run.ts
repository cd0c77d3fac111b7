import { setImmediate } from "node:timers/promises";
import { type ClientOptions, isCompactionError, type Prepared, type StrategyName } from "@contextfold/core";
import { valueAt } from "@contextfold/core/adapter";
import { showProgress } from "../display/progress.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import type { Io } from "../io.ts";
import { describeCause } from "./cause.ts";
import type { Summarizer } from "./connect.ts";
import type { SummaryProvider } from "./services.ts";

export type Run = (
  options: ClientOptions<object, unknown>,
  signal?: AbortSignal,
) => Promise<Prepared<object>>;

interface Plan {
  summarizer: Summarizer;
  window: number | undefined;
  prompt: string | undefined;
  strategy: StrategyName | undefined;
}

/** Runs a compaction, shows its progress and stops on Ctrl-C. If the summary fails, it throws the reason. */
export async function withSummarizer(run: Run, plan: Plan, io: Io): Promise<Prepared<object>> {
  const { model, key, isOwnServer } = plan.summarizer;
  const controller = new AbortController();
  const interrupt = (): void =>
    controller.abort(new Failure("interrupted; nothing was written", EXIT.interrupted));
  const progress = showProgress(model, io);

  let lastError: unknown;
  const provider = watched(plan.summarizer.provider, (error) => {
    lastError = error;
  });
  const failed = (reason: string, cause: unknown): Failure => {
    const detail = cause === undefined ? "" : `: ${describeCause(cause, key)}`;
    const clause = reason.replace(/^No summary: | \(other\)|\.$/g, "");
    return new Failure(
      `no summary from ${model}, so nothing was written: ${clause}${detail}`,
      EXIT.summaryFailed,
    );
  };

  io.once("SIGINT", interrupt);
  try {
    const prepared = await run(
      {
        // The flag outranks CONTEXTFOLD_STRATEGY.
        strategy: plan.strategy === "keep-window" ? undefined : plan.strategy,
        summarizer: { provider, model, window: plan.window },
        // A local server may answer one call at a time, and those left waiting would count as stalled.
        summary: { prompt: plan.prompt, concurrency: isOwnServer ? 1 : undefined },
        fallback: "none",
        onEvent: progress.onEvent,
      },
      controller.signal,
    );
    // A Ctrl-C that came during the last stretch of work is delivered only now.
    await setImmediate();
    controller.signal.throwIfAborted();
    // While a conversation still fits, the compactor only reports a failure.
    const failure = prepared.report.compaction?.fallbacks.find(({ outcome }) => outcome === "failed");
    if (failure) throw failed(failure.reason, lastError);
    return prepared;
  } catch (error) {
    throw isCompactionError(error, "summary-failed")
      ? failed(reasonOf(error), valueAt(error, "cause"))
      : error;
  } finally {
    io.off("SIGINT", interrupt);
    progress.clear();
  }
}

/** Tells of each error that ends a summary. An overflow does not, since the compactor splits the input. */
function watched(provider: SummaryProvider, onError: (error: unknown) => void): SummaryProvider {
  const { summarize, classifyError } = provider;
  if (!summarize) return provider;
  return {
    ...provider,
    summarize: (request) =>
      summarize(request).catch((error: unknown) => {
        if (!request.signal.aborted && classifyError(error).kind !== "overflow") onError(error);
        throw error;
      }),
  };
}
