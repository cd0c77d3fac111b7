import { Seal } from "../prompt/seal.ts";

/** The point in a conversation that a signature is bound to. */
export interface Binding {
  /** The fingerprint of the tools, the system prompt and every earlier block that is not thinking. */
  prefix: string;
  /** The fingerprint of the signature before this one, or "" for the first. */
  previous: string;
  /** How many on-demand compactions came before. */
  generation: number;
}

export interface SealedThinking extends Binding {
  tokens: number;
  /** The fingerprint of the visible text. */
  text: string;
}

export interface SealedSummary {
  tokens: number;
  text: string;
  /** The fingerprints of the tools and system prompt, and of those with all the summarized messages. */
  setup: string;
  prefix: string;
  lastSpeaker: string;
  generation: number;
}

export const thinkingSeal: Seal<SealedThinking> = new Seal("thinking", 250, 4.5);
export const summarySeal: Seal<SealedSummary> = new Seal("summary", 300, 0.1);
