import type { Answer } from "@contextfold/emulators";
import { PAGES, readPageTool } from "./task.ts";

/** Stands in for a model, given the newest text: reads every page, and then searches what it can no longer see. */
export function nextMove(newest: string): Answer {
  const entry = /A crate[^.]* damaged[^.]*\./.exec(newest)?.[0];
  const page = Number(/Page (\d+) of/.exec(newest)?.[1] ?? 0);
  if (newest.includes("§")) return { text: entry ?? "I found no such entry." };
  if (page === PAGES) return { calls: [{ name: "recall", input: { query: "damaged" } }] };
  return { calls: [{ name: readPageTool.name, input: { page: page + 1 } }] };
}
