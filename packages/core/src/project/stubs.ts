import type { PartEdits } from "../contracts/format.ts";

/** How a stored stub says that its result can be had again. */
export const STUB_ADVICE = "Call the tool again to see them.";
/** No longer, so that a plan's sizes hold for both. */
const RECALL_ADVICE = "Call recall to see them.";

const ADVICE = /(?<=\n\[contextfold pruned [\d,]+ tokens of item \d+\. )[\w ]+\.(?=[^\]\n]*\]$)/;

const reworded = new WeakMap<PartEdits, PartEdits>();

/** Edits whose stubs point to the recall tool. This is not stored, since the next request may not offer it. */
export function pointingToRecall(edits: PartEdits): PartEdits {
  let known = reworded.get(edits);
  if (!known) {
    const reword = (text: string | null): string | null =>
      text?.includes(STUB_ADVICE) ? text.replace(ADVICE, RECALL_ADVICE) : text;
    known = Object.fromEntries(Object.entries(edits).map(([index, text]) => [index, reword(text)]));
    reworded.set(edits, known);
  }
  return known;
}
