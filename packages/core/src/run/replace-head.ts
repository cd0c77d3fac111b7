import type { Strategy } from "../contracts/strategy.ts";
import { CompactionError } from "../errors.ts";
import { nativeRoom } from "../plan/budget.ts";
import { resolveImpasse } from "../plan/give-up.ts";
import type { Fallback } from "../report.ts";
import { headSummarize } from "../strategies/head-summarize.ts";
import { keepWindow, turnsInWindow } from "../strategies/keep-window.ts";
import { strategiesToTry } from "../strategies/order.ts";
import { providerNative } from "../strategies/provider-native.ts";
import { asFailure } from "../summarize/ask.ts";
import { nativeTokens, type Pass, planHead } from "./head.ts";
import type { Job } from "./job.ts";
import { type Cut, runStrategy } from "./strategy.ts";

/** Tries the strategies in order. `"wait"` means that they failed and that the view can go out as it is. */
export async function replaceHead<Request, Item>(
  job: Job<Request, Item>,
  pass: Pass,
): Promise<Cut | "wait" | undefined> {
  const { kernel, account, trigger } = job;
  const strategies = strategiesToTry(kernel.settings.strategy);
  if (strategies.length === 0) return keepRecentTurns(job, pass);

  const usual = planHead(job, pass, Infinity);
  if (!usual) return undefined;
  const head = kernel.forecasts.prefer(job, pass, usual);
  let failure: CompactionError | undefined;
  for (const strategy of strategies) {
    const passOver = (outcome: Fallback["outcome"], reason: string): void => {
      account.fallbacks.push({ strategy: strategy.name, outcome, reason });
    };
    if (job.thrashing) {
      passOver("held-back", "Compactions have come too often to spend a model call.");
      continue;
    }
    try {
      const cut = await runStrategy(job, strategy, pass, head);
      if (cut) {
        account.strategy = strategy.name;
        return cut;
      }
      passOver("declined", reasonToDecline(job, strategy));
    } catch (cause) {
      job.signal.throwIfAborted();
      const error = asFailure(job, cause);
      passOver("failed", error.message);
      account.warn("summary-failed", `${strategy.name} failed. ${error.message}`);
      // Native compaction is an optimisation: its failure is no reason to hold back what comes next.
      if (strategy !== providerNative) failure = error;
    }
  }

  const urgent = trigger === "overflow" || job.view.tokens > job.capacity.ceiling;
  const decision = resolveImpasse({
    trigger,
    urgent,
    failed: failure !== undefined,
    fallback: kernel.settings.fallback,
  });
  if (decision === "wait") return "wait";
  if (decision === "keep-window") return keepRecentTurns(job, pass);
  const reasons = account.fallbacks.map(({ reason }) => reason).join(" ");
  throw (
    failure ??
    new CompactionError(
      urgent ? "cannot-fit" : "summary-failed",
      `The head cannot be cut, since fallback is "none". ${reasons}`,
    )
  );
}

async function keepRecentTurns<Request, Item>(job: Job<Request, Item>, pass: Pass): Promise<Cut | undefined> {
  const head = planHead(job, pass, turnsInWindow(job.trigger));
  const cut = head && (await runStrategy<Request, Item>(job, keepWindow, pass, head));
  if (!cut) return undefined;
  job.account.strategy = keepWindow.name;
  // The provider's last compaction still stands for the oldest items.
  const { native } = pass.layout;
  const hasRoom = native && nativeTokens(job, native.items) <= nativeRoom(pass.budget);
  return hasRoom ? { ...cut, layout: { ...cut.layout, native } } : cut;
}

function reasonToDecline<Request, Item>(
  { kernel, refusal }: Job<Request, Item>,
  strategy: Strategy<Item>,
): string {
  if (strategy === headSummarize) return "There is no summarizer.";
  if (strategy !== providerNative) return "The strategy declined.";
  if (refusal === "native") return "The provider refused its earlier compaction.";
  return kernel.provider.native ? "The provider declined." : "The provider has no native compaction.";
}
