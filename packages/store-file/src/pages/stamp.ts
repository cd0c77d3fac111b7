import { join } from "node:path";
import { isRecord } from "@contextfold/core/adapter";
import { parseJson, readSmall } from "../disk/read.ts";
import { writeText } from "../disk/write.ts";

export const STAMP = ".pages.json";

/** What the pages were made from, and how they were left. It is written last, so a crash leaves one that is wrong. */
export interface Stamp {
  logBytes: number;
  items: number;
  compactions: number;
  transcriptBytes: number | undefined;
  stateBytes: number | undefined;
  /** The id of the checkpoint that state.md shows. */
  checkpoint: string | undefined;
}

export async function readStamp(folder: string): Promise<Partial<Stamp>> {
  const stamp = parseJson((await readSmall(join(folder, STAMP), 1024))?.text ?? "");
  return isRecord(stamp) ? stamp : {};
}

export function writeStamp(folder: string, stamp: Stamp): Promise<void> {
  return writeText(join(folder, STAMP), `${JSON.stringify(stamp)}\n`, "replace");
}
