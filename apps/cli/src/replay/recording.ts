import { createCompactor, type Inspection } from "@contextfold/core";
import { Failure } from "../failure.ts";
import type { Conversation, LoggedRequest } from "../input/conversation.ts";

/** A conversation as the requests that made it. Sizes are estimates, which `ratio` turns into the provider's tokens. */
export interface Recording {
  conversation: Conversation;
  inspection: Inspection;
  steps: Step[];
  ratio: number;
  /** What the provider counted beyond the file's content. Most logs lack the instructions and the tools. */
  hiddenTokens: number;
}

export interface Step extends LoggedRequest {
  historyTokens: number;
  /** In the provider's tokens. */
  outputTokens: number;
  /** The items that the model answered with. */
  reply: Inspection["items"];
}

/** Each request is prepared from its whole history, so the time grows with the product of the two. */
const MAX_WORK = 50_000_000;
/** Growth below this says too little about the tokenizer. */
const LEAST_GROWTH = 2000;

export async function recordingOf(conversation: Conversation): Promise<Recording> {
  const inspection = await createCompactor({ provider: conversation.provider }).inspect(conversation.request);
  const { items, preambleTokens } = inspection;
  const requests = conversation.log?.requests ?? requestsIn(items);
  if (requests.length === 0)
    throw new Failure(`${conversation.name}: the model never answers in it, so it has no request to replay`);
  if (requests.length * items.length > MAX_WORK)
    throw new Failure(
      `${conversation.name}: it is too long to replay; requests times items may be at most ${MAX_WORK.toLocaleString("en-US")}`,
    );

  const sizes = [preambleTokens];
  for (const [index, { tokens }] of items.entries()) sizes.push((sizes[index] ?? 0) + tokens);
  const { ratio, hiddenTokens } = calibrate(requests, sizes);
  const steps = requests.map((request, index) => {
    const reply = items
      .slice(request.items, requests[index + 1]?.items)
      .filter(({ role }) => role === "assistant");
    const outputTokens =
      request.usage?.outputTokens ?? ratio * reply.reduce((sum, { tokens }) => sum + tokens, 0);
    return { ...request, reply, outputTokens, historyTokens: hiddenTokens + (sizes[request.items] ?? 0) };
  });
  return { conversation, inspection, steps, ratio, hiddenTokens };
}

/** There was a request before each of the model's turns. */
function requestsIn(items: Inspection["items"]): LoggedRequest[] {
  return items.flatMap(({ role }, index) =>
    role === "assistant" && index > 0 && items[index - 1]?.role !== "assistant"
      ? { items: index, at: undefined, usage: undefined, model: undefined }
      : [],
  );
}

/** Fits the estimates to the logged counts, up to the point where the agent first compacted by itself. */
function calibrate(
  requests: readonly LoggedRequest[],
  sizes: readonly number[],
): Pick<Recording, "ratio" | "hiddenTokens"> {
  const counts = requests.flatMap(({ items, usage }) =>
    usage ? { real: usage.inputTokens, estimate: sizes[items] ?? 0 } : [],
  );
  const drop = counts.findIndex(({ real }, index) => real < 0.6 * (counts[index - 1]?.real ?? 0));
  const [first, last] = [counts[0], counts.at(drop < 0 ? -1 : drop - 1)];
  if (!first || !last) return { ratio: 1, hiddenTokens: 0 };
  const growth = last.estimate - first.estimate;
  const ratio = growth < LEAST_GROWTH ? 1 : Math.min(Math.max((last.real - first.real) / growth, 0.5), 2);
  return {
    ratio,
    hiddenTokens: Math.min(Math.max(0, Math.round(first.real / ratio - first.estimate)), 1_000_000),
  };
}
