import { createCompactor, isCompactionError, type Provider } from "@contextfold/core";
import { viewTokens } from "../judge/tokens.ts";
import type { Format } from "../transcripts/formats/format.ts";
import { requestOf, toTranscript } from "../transcripts/transcript.ts";
import type { Policy } from "./policy.ts";
import type { StandIn } from "./stand-in.ts";

/** With the default options, going by its own estimate alone. */
export const folding: Policy = foldingWith("contextfold", {});

/** Told each view's size afterwards, as a wrapped client is by the provider's reply. */
export const foldingWithUsage: Policy = foldingWith("contextfold, told the usage", { observes: true });

export function foldingWithSummaries(model: StandIn): Policy {
  return foldingWith("contextfold, `head-summarize`", { model });
}

/** An adapter to which a bare count serves as a reply. */
export function countingProvider(format: Format): Provider<object, unknown> {
  return { ...format.provider(), usage: (reply) => ({ inputTokens: Number(reply) }) };
}

function foldingWith(name: string, { model, observes }: { model?: StandIn; observes?: boolean }): Policy {
  return {
    name,
    start(transcript, window) {
      const { format } = transcript;
      const compactor = createCompactor({
        provider: countingProvider(format),
        window,
        summarizer: model ? async ({ prompt }) => model.summarize(prompt) : false,
      });
      return async (request) => {
        try {
          const prepared = await compactor.prepare(requestOf(transcript, request));
          const { tools, messages } = toTranscript("view", format, prepared.request);
          if (observes) compactor.observe(prepared, { reply: viewTokens(tools, messages) });
          return messages;
        } catch (error) {
          if (isCompactionError(error)) return undefined;
          throw error;
        }
      };
    },
  };
}
