import { isDeepStrictEqual } from "node:util";
import { type Message, partsOf } from "../transcripts/message.ts";
import type { Request, Transcript } from "../transcripts/transcript.ts";
import { type Expectation, expectationsOf } from "./expectations.ts";
import { readableText } from "./literals.ts";
import { brokenPairs } from "./pairs.ts";
import { type Tally, total } from "./tally.ts";
import { viewTokens } from "./tokens.ts";

/** Gives the view for each request of one conversation in turn, or `undefined` where it refuses. */
export type Viewer = (request: Request) => Promise<Message[] | undefined>;

/** Replays a transcript, and returns a tally for each request. */
export async function judge(transcript: Transcript, window: number, viewOf: Viewer): Promise<Tally[]> {
  const recordedFaults = new Set(brokenPairs(transcript.messages));
  const tallies: Tally[] = [];
  let previous: Message[] | undefined;

  for (const expected of expectationsOf(transcript)) {
    const view = await viewOf(expected.request);
    if (expected.fixedTokens > window) {
      tallies.push(total([{ requests: 1, unservable: 1 }]));
      continue;
    }
    const oversized = Number(expected.historyTokens > window);
    const needed = oversized ? expected.needed : [];
    const text = needed.length > 0 && view ? view.map(readableText).join("\n") : "";
    const literals = {
      literalsNeeded: needed.length,
      literalsMissed: needed.filter((literal) => !text.includes(literal)).length,
    };
    if (!view) {
      tallies.push(total([{ requests: 1, oversized, refused: 1, ...literals }]));
      continue;
    }

    const tokens = viewTokens(transcript.tools, view);
    const faults = brokenPairs(view);
    const isInvalid =
      faults.some((fault) => !recordedFaults.has(fault)) || view.every(({ role }) => role === "system");
    tallies.push({
      requests: 1,
      unservable: 0,
      oversized,
      refused: 0,
      overflow: Number(tokens > window),
      invalid: Number(isInvalid),
      leftBroken: Number(!isInvalid && faults.length > 0),
      requestLost: Number(!holdsRequest(view, expected)),
      ...literals,
      tokens,
      reusedTokens: previous ? viewTokens(transcript.tools, sharedPrefix(view, previous)) : 0,
    });
    previous = view;
  }
  return tallies;
}

/** A quotation inside another text does not count. */
function holdsRequest(view: readonly Message[], { currentRequest }: Expectation): boolean {
  const said = view.flatMap((message) => (message.role === "user" ? partsOf(message, "text") : []));
  return currentRequest.every((request) => said.some(({ text }) => text === request));
}

export function sharedPrefix(view: Message[], previous: readonly Message[]): Message[] {
  const changed = view.findIndex((message, index) => !isDeepStrictEqual(message, previous[index]));
  return changed < 0 ? view : view.slice(0, changed);
}
