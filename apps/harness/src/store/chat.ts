import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createCompactor, type Provider, type Report, type Store } from "@contextfold/core";

export interface Message {
  role: "user" | "assistant";
  text: string;
}

/** The least that a provider can be, so that the suite needs no adapter. */
const provider: Provider<{ messages: Message[] }, Message> = {
  classifyError: () => ({ kind: "other" }),
  format: {
    name: "plain-chat",
    read: ({ messages }) => ({ items: messages, preamble: [] }),
    write: (_request, messages) => ({ messages }),
    limitOutput: (request) => request,
    describe: ({ role, text }) => ({ role, parts: [{ type: "text", text }] }),
    edit: (item, { 0: text = item.text }) => (text === null ? undefined : { ...item, text }),
    message: (role, text) => ({ role, text }),
    failedResult: (_call, text) => ({ role: "user", text }),
  },
};

/** Finished turns of about 300 tokens each, and then a question. 24 of them need a compaction. */
export function chat(turns: number, topic = "billing"): Message[] {
  const ask = (turn: number): Message => ({ role: "user", text: `Question ${turn} about ${topic}?` });
  const answer = (turn: number): Message => ({
    role: "assistant",
    text: `Answer ${turn}. ${"The job reads each file and then writes a report. ".repeat(27)}`,
  });
  return [...Array.from({ length: turns }, (_, turn) => [ask(turn), answer(turn)]).flat(), ask(turns)];
}

export interface Worker {
  /** What its summarizer has been asked. */
  prompts: string[];
  send(messages: Message[]): Promise<{ view: string; report: Report }>;
}

/** A compactor that shares nothing but the store. No two summaries are alike, so equal views prove sharing. */
export function workerOn(store: Store, namespace?: string): Worker {
  const prompts: string[] = [];
  const summarizer = async ({ prompt }: { prompt: string }): Promise<string> => {
    prompts.push(prompt);
    await sleep(10);
    return `Goal: answer the questions. Note ${randomUUID()}.`;
  };
  const summary = { chunkTokens: 2000 };
  const compactor = createCompactor({ provider, store, namespace, summarizer, summary, window: 8000 });
  return {
    prompts,
    async send(messages) {
      const { request, report } = await compactor.prepare({ messages });
      return { view: JSON.stringify(request), report };
    },
  };
}
