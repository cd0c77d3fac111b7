import { CompactionError } from "../errors.ts";
import type { Ready } from "../prepare.ts";
import { observeError, observeReply } from "./observe.ts";

/** There is no loop here on purpose: whatever the second attempt throws reaches the caller untouched. */
export async function sendWithRetry<Request, Item, Reply>(
  prepare: () => Promise<Ready<Request, Item>>,
  transmit: (ready: Ready<Request, Item>) => Reply | PromiseLike<Reply>,
): Promise<Reply> {
  const first = await prepare();
  const attempt = await tryOnce(first, transmit);
  if ("reply" in attempt) return attempt.reply;
  if (!attempt.retry) throw attempt.error;

  const second = await prepare().catch((error: unknown) => {
    const lacksCause = error instanceof CompactionError && error.cause === undefined;
    throw lacksCause ? new CompactionError(error.code, error.message, { cause: attempt.error }) : error;
  });
  if (second.view.checkpoint === first.view.checkpoint && second.maxOutput === first.maxOutput)
    throw attempt.error;
  const retry = await tryOnce(second, transmit);
  if ("reply" in retry) return retry.reply;
  throw retry.error;
}

async function tryOnce<Request, Item, Reply>(
  ready: Ready<Request, Item>,
  transmit: (ready: Ready<Request, Item>) => Reply | PromiseLike<Reply>,
): Promise<{ reply: Reply } | { error: unknown; retry: boolean }> {
  let reply: Reply;
  try {
    reply = await transmit(ready);
  } catch (error) {
    return { error, retry: observeError(ready, error) };
  }
  observeReply(ready, reply);
  return { reply };
}
