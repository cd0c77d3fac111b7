import type { Endpoint } from "../probes/model.ts";
import type { Transcript } from "../transcripts/transcript.ts";

export interface Setting {
  /** `undefined` where the transcripts are generated. */
  folder: string | undefined;
  transcripts: readonly Transcript[];
  windows: readonly number[];
  byTranscript: boolean;
  /** `undefined` if no model was named. */
  probes?: { endpoint: Endpoint; window: number; conversations: number } | undefined;
  /** A Python environment that holds the other proxies. */
  peers?: string | undefined;
  warn(message: string): void;
}

export interface Finding {
  title: string;
  /** Paragraphs and tables of Markdown. */
  blocks: string[];
  /** The unrounded figures, for `--json`. */
  figures: object[];
  targets?: Target[];
}

export type Section = (setting: Setting) => Promise<Finding>;

export interface Target {
  measure: string;
  mustReach: string;
  measured: string;
  met: boolean;
  aim?: { text: string; met: boolean };
}
