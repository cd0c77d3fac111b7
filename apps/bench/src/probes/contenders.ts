import { type CompactorOptions, createCompactor } from "@contextfold/core";
import { openaiChat } from "@contextfold/openai";
import { pruning } from "../policies/ai-sdk.ts";
import { summarizing, trimmingToHuman } from "../policies/langchain.ts";
import type { Policy } from "../policies/policy.ts";
import { chatFormat } from "../transcripts/formats/openai-chat.ts";
import { type Message, say } from "../transcripts/message.ts";
import { toTranscript } from "../transcripts/transcript.ts";
import { type Model, toChat } from "./model.ts";

/** Gives the view with which one question is asked. No question sees another. */
type ViewFor = (question: string) => Promise<Message[] | undefined>;

export interface Contender {
  name: string;
  side: "full" | "peer" | "contextfold";
  /** Goes through the conversation request by request. What a summarizer wrote, or why it failed, goes to `note`. */
  start(messages: readonly Message[], window: number, note: (text: string) => void): Promise<ViewFor>;
}

export function contendersWith(model: Model): Contender[] {
  return [
    {
      name: "The full history",
      side: "full",
      start: async (messages) => async (question) => [...messages, say("user", question)],
    },
    peer(() => trimmingToHuman),
    peer((note) => {
      const summarize = async (prompt: string): Promise<string> => {
        const summary = await model.summarize(prompt);
        note(summary);
        return summary;
      };
      return summarizing({ summarize }, 0.3);
    }),
    peer(() => pruning),
    folding("contextfold, `keep-window`", model, { strategy: "keep-window" }),
    folding("contextfold, `head-summarize`", model, { summarizer: { params: model.params } }),
    folding("contextfold, `keep-window` and `autoRecall`", model, {
      strategy: "keep-window",
      autoRecall: true,
    }),
  ];
}

/** A peer does not read the question, so one view serves for all of them. */
function peer(policyWith: (note: (text: string) => void) => Policy): Contender {
  return {
    name: policyWith(() => {}).name,
    side: "peer",
    async start(messages, window, note) {
      const last = [say("user", "One more question about the festival, if I may."), say("assistant", "Yes?")];
      const transcript = toTranscript("probes", chatFormat, { messages: toChat([...messages, ...last]) });
      const viewer = policyWith(note).start(transcript, window);
      let view: Message[] | undefined;
      for (const request of transcript.requests) view = await viewer(request);
      return async (question) => view?.with(-1, say("user", question));
    },
  };
}

type Options = Pick<CompactorOptions<object, unknown>, "strategy" | "summarizer" | "autoRecall">;

function folding(name: string, model: Model, options: Options): Contender {
  return {
    name,
    side: "contextfold",
    async start(messages, window, note) {
      const compactor = createCompactor({
        provider: openaiChat(model.client),
        window,
        // A model on a small machine may take minutes to read a prompt, and serves one at a time.
        summary: { stallMs: 3_600_000, concurrency: 1 },
        ...options,
      });
      const prepare = async (history: readonly Message[]): Promise<Message[]> => {
        const { request, report } = await compactor.prepare({ model: model.name, messages: toChat(history) });
        if (report.compaction?.summary) note(report.compaction.summary);
        for (const { code, message } of report.warnings) if (code === "summary-failed") note(message);
        return toTranscript("view", chatFormat, request).messages;
      };
      for (const [index, { role }] of messages.entries())
        if (role === "assistant") await prepare(messages.slice(0, index));
      return (question) => prepare([...messages, say("user", question)]);
    },
  };
}
