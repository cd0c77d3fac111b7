import { countTokens } from "../judge/tokens.ts";

const FILLER = "The work went on as planned, and nothing else changed. ".repeat(40).trim();

/** Takes the place of a summarizing model. It writes about 500 tokens that hold nothing of the conversation. */
export class StandIn {
  calls = 0;
  inputTokens = 0;
  outputTokens = 0;

  summarize(prompt: string): string {
    // Numbered, or a cache would take one summary for another.
    const summary = `Summary ${++this.calls}. ${FILLER}`;
    this.inputTokens += countTokens(prompt);
    this.outputTokens += countTokens(summary);
    return summary;
  }
}
