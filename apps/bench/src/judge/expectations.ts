import { partsOf } from "../transcripts/message.ts";
import type { Request, Transcript } from "../transcripts/transcript.ts";
import { literalsUsedBy, readableText } from "./literals.ts";
import { countTokens, messageTokens } from "./tokens.ts";

/** What the recording says about one request, whatever the policy and the window. */
export interface Expectation {
  request: Request;
  historyTokens: number;
  /** The tools, the system prompt and the current request, which no policy may shorten. */
  fixedTokens: number;
  /** The texts of the newest message from the user. */
  currentRequest: string[];
  /** The literals that the next calls use and that occur in the history. */
  needed: string[];
}

const known = new WeakMap<Transcript, Expectation[]>();

export function expectationsOf(transcript: Transcript): Expectation[] {
  const expectations = known.get(transcript) ?? [...derive(transcript)];
  known.set(transcript, expectations);
  return expectations;
}

function* derive({ messages, requests, tools }: Transcript): Generator<Expectation> {
  const requestAt = new Map(requests.map((request) => [request.messages, request]));
  const texts: string[] = [];
  let historyTokens = countTokens(tools);
  let systemTokens = historyTokens;
  let current = { texts: [] as string[], tokens: 0 };

  for (const [index, message] of messages.entries()) {
    const request = requestAt.get(index);
    if (request) {
      const isKnown = (literal: string): boolean =>
        texts.findLastIndex((text) => text.includes(literal)) >= 0;
      yield {
        request,
        historyTokens,
        fixedTokens: systemTokens + current.tokens,
        currentRequest: current.texts,
        needed: literalsUsedBy(message).filter(isKnown),
      };
    }
    const tokens = messageTokens(message);
    historyTokens += tokens;
    if (message.role === "system") systemTokens += tokens;
    if (message.role === "user")
      current = { texts: partsOf(message, "text").map(({ text }) => text), tokens };
    texts.push(readableText(message));
  }
}
