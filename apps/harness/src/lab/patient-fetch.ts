import { setTimeout as sleep } from "node:timers/promises";

const BUSY = [429, 500, 502, 503, 529];
const MAX_WAITS = 6;
const LONGEST_WAIT_MS = 60_000;

/**
 * Takes the retries that the SDKs are told not to make, out of the scenarios' sight: one for a connection that the
 * server had closed, and, if `waits`, several for a busy server.
 */
export async function patientFetch(url: string, init: RequestInit, waits: boolean): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(url, init).catch(() => fetch(url, init));
    if (!waits || !BUSY.includes(response.status) || attempt === MAX_WAITS) return response;
    await response.body?.cancel();
    const seconds = Number.parseFloat(response.headers.get("retry-after") ?? "");
    const delay = 1000 * (seconds >= 0 ? seconds : 2 ** (attempt + 1));
    await sleep(Math.min(delay, LONGEST_WAIT_MS), undefined, { signal: init.signal ?? undefined });
  }
}
