import type { StreamReader } from "../contracts/provider.ts";
import { lookAhead } from "./look-ahead.ts";
import { hasFailed, observe, type SendResult } from "./observe.ts";
import type { Ready } from "./ready.ts";
import type { Transmission } from "./send.ts";

/** A refusal follows the opening events at once. A model that is slow to start must not hold them up. */
const HOLD_MS = 2000;

export type Streamed<Request, Item> = Transmission<Request, Item, AsyncIterable<unknown>>;

export type Retry<Request, Item> = (
  sent: Ready<Request, Item>,
  result: SendResult,
) => Promise<Streamed<Request, Item> | undefined>;

/** Passes a stream's events on and learns from them. One that fails before the caller has seen any is retried. */
export async function* relay<Request, Item>(
  { ready, reply: source }: Streamed<Request, Item>,
  reader: StreamReader,
  retry: Retry<Request, Item>,
): AsyncGenerator<unknown, void> {
  const result: { reply: unknown; error?: unknown } = { reply: undefined };
  async function* collect(): AsyncGenerator<unknown, void> {
    try {
      for await (const event of source) {
        result.reply = reader.collect(result.reply, event);
        yield event;
      }
    } catch (error) {
      result.error = error;
      throw error;
    }
  }

  const isRefused = (): boolean => result.error !== undefined || hasFailed(ready, result.reply);
  const events = await lookAhead(collect(), (event) => reader.isOpening(event) && !isRefused(), HOLD_MS);
  const failedUnseen = isRefused();
  try {
    const next = failedUnseen ? await retry(ready, result) : undefined;
    if (next) await events.return?.();
    yield* next ? relay(next, reader, retry) : events;
  } finally {
    await events.return?.();
    if (!failedUnseen) observe(ready, result);
  }
}
