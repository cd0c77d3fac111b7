import type { Viewer } from "../judge/judge.ts";
import { countTokens } from "../judge/tokens.ts";
import type { Request, Transcript } from "../transcripts/transcript.ts";

/** One way of keeping a conversation inside a window. */
export interface Policy {
  /** In Markdown. */
  name: string;
  /** A view depends on its request alone, so a sample of the requests gives the same views. */
  isStateless?: true;
  start(transcript: Transcript, window: number): Viewer;
}

/** contextfold's default, given to the peers as well. */
export const THRESHOLD = 0.8;

/** The size of the messages at which a peer acts. The peers are not shown the tools. */
export function thresholdOf({ tools }: Transcript, window: number): number {
  return Math.max(1, THRESHOLD * window - countTokens(tools));
}

/** For a peer whose result becomes the history, to which the next messages are added. */
export function carryingOn<Item>(
  recorded: readonly Item[],
  step: (history: Item[]) => Item[] | Promise<Item[]>,
  start = 0,
): (request: Request) => Promise<Item[]> {
  let history: Item[] = [];
  let seen = start;
  return async ({ messages }) => {
    history = await step([...history, ...recorded.slice(seen, messages)]);
    seen = messages;
    return history;
  };
}
