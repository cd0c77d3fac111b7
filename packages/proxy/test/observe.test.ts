import { expect, it } from "vitest";
import { CHAT, chat, startBoth } from "./support.ts";

it("an observing proxy reports a view, but sends the original bytes and makes no call of its own", async () => {
  const events = [];
  const { upstream, send } = await startBoth({
    observe: true,
    cache: true,
    onEvent: (event) => events.push(event),
  });
  const body = JSON.stringify(chat(20), undefined, 3);
  expect((await send(CHAT, body)).status).toBe(200);
  expect(upstream.received.map((call) => String(call.body))).toEqual([body]);
  await expect.poll(() => events.at(-1)).toMatchObject({ type: "request", compacted: true });
  expect(events.at(-1).tokens).toBeLessThan(events.at(-1).historyTokens / 2);
});

it("an observing proxy relays an overflow, and does not retry", async () => {
  const events = [];
  const error = JSON.stringify({
    error: {
      code: "context_length_exceeded",
      message: "This model's maximum context length is 4000 tokens.",
    },
  });
  const { upstream, send } = await startBoth(
    { observe: true, onEvent: (event) => events.push(event) },
    (outgoing) => outgoing.writeHead(400).end(error),
  );
  const { status, body } = await send(CHAT, chat(20));
  expect([status, String(body), upstream.received.length]).toEqual([400, error, 1]);
  await expect.poll(() => events.at(-1)).toMatchObject({ type: "request", error: "other" });
});
