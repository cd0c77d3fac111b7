import { resolve } from "node:path";
import { runIsolated } from "../../../../scripts/local-servers/isolated.ts";
import type { Tally } from "../judge/tally.ts";
import type { CliffRun } from "../processes/cliff.ts";
import { scriptOf } from "../support/process.ts";
import type { Transcript } from "../transcripts/transcript.ts";

export const CLIFF = "CliffCompaction";

/** A tally for each request of each transcript. */
export function replayThroughCliff(
  { folder, transcripts }: { folder: string | undefined; transcripts: readonly Transcript[] },
  run: Pick<CliffRun, "peers" | "threshold" | "window">,
): Promise<Tally[][]> {
  const names = transcripts.map(({ name }) => name);
  return runIsolated(scriptOf("cliff"), JSON.stringify({ ...run, folder: folder && resolve(folder), names }));
}
