import { resolve } from "node:path";
import { runIsolated } from "../../../../scripts/local-servers/isolated.ts";
import { scriptOf } from "../support/process.ts";
import type { Transcript } from "../transcripts/transcript.ts";

export const CLIFF = "CliffCompaction";

export interface CliffRun {
  peers: string;
  folder: string | undefined;
  names: string[];
  /** Without these, it measures retention, which has windows of its own. */
  replay?: { threshold: number; window: number };
}

/** Gives a tally for each request of each transcript, or without `replay` the figures of retention. */
export function throughCliff<Result>(
  { folder, transcripts }: { folder: string | undefined; transcripts: readonly Transcript[] },
  peers: string,
  replay?: CliffRun["replay"],
): Promise<Result[]> {
  const names = transcripts.map(({ name }) => name);
  return runIsolated(
    scriptOf("cliff"),
    JSON.stringify({ peers, folder: folder && resolve(folder), names, replay }),
  );
}
