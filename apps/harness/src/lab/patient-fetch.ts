import { setTimeout as sleep } from "node:timers/promises";

const BUSY = [429, 500, 502, 503, 529];
const MAX_WAITS = 6;
const LONGEST_WAIT_MS = 60_000;

export interface Patience {
  /** Whether to wait for a busy server. */
  waits: boolean;
  /** Called before a request is sent again that the server may have run already. */
  onResend(): void;
}

/** The SDKs' retries are turned off. This retries in their place, so that scenarios see each request once. */
export async function patientFetch(
  url: string,
  init: RequestInit,
  { waits, onResend }: Patience,
): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    // Some servers close a connection that they have offered to keep.
    const response = await fetch(url, init).catch(() => {
      init.signal?.throwIfAborted();
      onResend();
      return fetch(url, init);
    });
    if (!waits || !BUSY.includes(response.status) || attempt === MAX_WAITS) return response;
    const text = await response.text();
    if (text.includes("insufficient_quota")) return new Response(text, response);
    const seconds = Number.parseFloat(response.headers.get("retry-after") ?? "");
    const delay = 1000 * (seconds >= 0 ? seconds : 2 ** (attempt + 1));
    await sleep(Math.min(delay, LONGEST_WAIT_MS), undefined, { signal: init.signal ?? undefined });
  }
}
