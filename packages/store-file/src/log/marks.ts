import { hash } from "node:crypto";
import type { Conversation } from "@contextfold/core";

// A mark is what the archive knows a history by. From the model's first item on, it is the history's key. Before
// that, it also covers what system items say, since nothing else may tell two conversations apart yet.

export interface Marked extends Conversation {
  /** One for each key. */
  marks: readonly string[];
  /** The index of the model's first item, or `Infinity`. */
  firstReply: number;
}

export function withMarks(conversation: Conversation): Marked {
  const { entries, keys } = conversation;
  const marks = [...keys];
  for (const [index, entry] of entries.entries()) {
    if (entry.role === "assistant") return { ...conversation, marks, firstReply: index };
    marks[index] = openingMark(marks[index - 1] ?? "", keys[index] ?? "", entry.hash);
  }
  return { ...conversation, marks, firstReply: Infinity };
}

export function openingMark(previous: string, key: string, itemHash: string): string {
  return hash("sha256", previous + key + itemHash);
}
