// An MCP call does not say which conversation it comes from. So the tool returns only a ticket, and the answer takes the
// ticket's place when the client sends it to the model. It is made from that very request, so it can be of no other.

import type { Compactor, Store } from "@contextfold/core";
import { fingerprint, parseStructure } from "@contextfold/core/adapter";
import type { Json } from "../apis/providers.ts";
import { resultsOf, type Subject, type ToolResult, withResults } from "./results.ts";

const MARK = "contextfold-recall-";
const TICKET = new RegExp(`${MARK}[0-9a-f-]{36}`);
const NAME = /(?:^|[_.:/-])recall$/;
/** Each answer reads the whole history, so if the store has lost them all, only the newest are made again. */
const MAX_NEW_ANSWERS = 32;

export function issueTicket(): string {
  return `${MARK}${crypto.randomUUID()}: the proxy gives the model the answer in place of this line. A model that reads it cannot use recall.`;
}

export interface RecallSource {
  compactor: Compactor<Json>;
  store: Store;
  namespace: string;
}

export async function answerRecalls(subject: Subject, source: RecallSource): Promise<Json> {
  if (!subject.text.includes(MARK)) return subject.request;
  const { format } = subject;
  const { compactor, store, namespace } = source;
  const answers = new Map<ToolResult, string>();
  const results = resultsOf(subject).filter(
    ({ call, part }) => NAME.test(call.name) && TICKET.test(part.text),
  );
  for (const [position, result] of results.entries()) {
    const ticket = TICKET.exec(result.part.text)?.[0];
    // The answer is stored, since one made later might differ, and that would cost the prompt cache.
    const key = fingerprint(["recall", namespace, ticket, result.item, result.call.input]);
    let answer = await store.getSummary(key).catch(() => undefined);
    if (answer === undefined && position >= results.length - MAX_NEW_ANSWERS) {
      // Checkpoints were made for a history that has the earlier answers.
      const answered = withResults(subject, answers);
      const before = format.write(answered, format.read(answered).items.slice(0, result.item));
      answer = await compactor.recall(before, parseStructure(result.call.input), { namespace });
      await store.setSummary(key, answer).catch(() => {});
    }
    if (answer !== undefined) answers.set(result, answer);
  }
  return withResults(subject, answers);
}
