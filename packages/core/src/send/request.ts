import { itemsOf } from "../history/entry.ts";
import { outputLeft } from "../measure/capacity.ts";
import type { Models } from "../measure/models.ts";
import type { PromptCache } from "../measure/prompt-cache.ts";
import { type Outcome, reportOf, type ViewState } from "../measure/views.ts";
import type { AnyProvider, Report, RequestOptions, StoreCall } from "../types/index.ts";
import { formatNumber } from "../util/text.ts";
import { withEmptyTurns } from "../view/alternate.ts";
import type { ChainPosition, Chains } from "./chain.ts";

/** A request that is ready to be sent, and how it came about. */
export interface OutgoingRequest {
  state: ViewState;
  /** `undefined` if the caller's request is sent unchanged. */
  request: object | undefined;
  /** The output allowance that is sent. */
  maxOutput: number | undefined;
  position: ChainPosition | undefined;
  /** Whether messages were joined or added, so that the roles alternate. */
  isAlternated: boolean;
  options: RequestOptions;
  report: Report;
}

export interface RequestDependencies {
  provider: Pick<AnyProvider, "format" | "native" | "chain">;
  models: Pick<Models, "learned">;
  chains: Chains;
  cache: Pick<PromptCache, "mark">;
}

/** Writes the view into the request, in the form that this endpoint is known to accept. */
export function buildRequest(
  { provider: { format, native, chain }, models, chains, cache }: RequestDependencies,
  state: ViewState,
  outcome: Outcome,
  { signal, warn }: StoreCall,
  given: object = state.history.request,
): OutgoingRequest {
  const { history, view, capacity } = state;
  let request = given;
  if (view.repairs > 0)
    warn("history-mended", `The history is broken in ${view.repairs} round(s), which the view mends.`);
  const { excessOutput, repeatedRoles } = models.learned(history);
  const items = repeatedRoles === 0 ? withEmptyTurns(history, view.entries) : itemsOf(view.entries);
  const hasEmptyTurns = items.length > view.entries.length;
  if (view.checkpoint || view.repairs > 0 || hasEmptyTurns) request = format.write(request, items);

  const marked = format.limitMarkers?.(request) ?? request;
  if (marked !== request)
    warn("markers-dropped", "The oldest cache markers were left out, to stay within the limit.");
  request = (repeatedRoles === 0 && format.alternate?.(marked)) || marked;
  const isAlternated = hasEmptyTurns || request !== marked;

  request = cache.mark(request, history);

  let { maxOutput } = history.envelope;
  const left = outputLeft(capacity.window, view.tokens);
  // A smaller prompt goes out unchanged, since many providers do not mind. For a larger one we have left no room.
  const mustLower =
    excessOutput === 0 || (Number.isFinite(capacity.threshold) && view.tokens > capacity.window / 2);
  if (mustLower && maxOutput !== undefined && maxOutput > Math.max(left, capacity.window / 2)) {
    maxOutput = left;
    request = format.limitOutput(request, left);
    warn(
      "output-lowered",
      `The output allowance does not fit beside the prompt, and was lowered to ${formatNumber(left)} tokens.`,
    );
  }

  const position = chains.find(state, warn);
  if (chain && position?.link && position.unseen)
    request = chain.follow(request, position.link.id, itemsOf(position.unseen));

  const options: RequestOptions = {};
  const headers = view.entries.some((entry) => entry.has("native")) && native?.headers?.(request);
  if (headers) options.headers = headers;
  if (signal) options.signal = signal;
  return {
    state,
    request: request === history.request ? undefined : request,
    maxOutput,
    position,
    isAlternated,
    options,
    report: { ...reportOf(view, capacity, outcome), chained: position?.unseen !== undefined },
  };
}
