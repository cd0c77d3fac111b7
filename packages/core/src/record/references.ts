import type { Part } from "../contracts/parts.ts";
import { contentOf } from "../measure/parts.ts";
import type { Outline } from "../plan/outline.ts";
import { type Edit, type Layout, sentItems, withEdits } from "../project/layout.ts";
import { excerpt } from "../support/text.ts";
import { at } from "../support/values.ts";
import { labelCall } from "./calls.ts";
import { chooseLiterals } from "./choose.ts";
import type { Removed } from "./digest.ts";
import type { Source } from "./ranking.ts";

/** A name that the model has passed to a tool is the likeliest to be passed again. */
const WEIGHTS = { call: 3, user: 3, assistant: 2, result: 1, prior: 3 };
/** The model knows these from the tool's definition. */
const ARGUMENT_NAME = /([{,])\s?"\w{1,40}":/g;
const SEPARATOR = " ⇒";
const PRIOR_LABEL_LENGTH = 100;
const NAMES = " Names in it:";

interface Origin extends Source {
  /** Its item, as in "#12". Empty for a line of an earlier record. */
  number: string;
  label(): string;
}

/** Lines that list the names that a cut removes: one for each file, command or speaker, divided by item. */
export function listReferences(removed: Removed, digest: string, budget: number, reach: number): string[] {
  const chosen = chooseLiterals(origins(removed), {
    budget,
    reach,
    shown: [digest, ...textsIn(removed.outline, removed.layout)],
    headings: (origin) => [`\n${origin.label()}${SEPARATOR}`, ` ${origin.number}`],
  });
  const lines = Map.groupBy([...chosen].reverse(), ([origin]) => origin.label());
  return [...lines].map(([label, own]) => {
    const named = own.filter(([, literals]) => literals.length > 0);
    const byItem = Map.groupBy(named.length > 0 ? named : own.slice(-1), ([origin]) => origin.number);
    const words = [...byItem].flatMap(([number, found]) => [
      number,
      ...found.flatMap(([, literals]) => literals),
    ]);
    return [label + SEPARATOR, ...words.filter(Boolean)].join(" ");
  });
}

/** Stubs and clipped texts whose markers list the names that they hide. */
export function withReferences(
  outline: Outline,
  layout: Layout,
  edits: readonly Edit[],
  budget: number,
): Edit[] {
  const sources = edits
    .filter((edit) => markerOf(edit).test(edit.text ?? ""))
    .sort((one, other) => other.item - one.item)
    .map((edit) => ({ edit, weight: 1, text: textOf(at(at(outline.entries, edit.item).parts, edit.index)) }));
  if (sources.length === 0) return [...edits];
  const chosen = chooseLiterals(sources, {
    budget,
    reach: Infinity,
    shown: [layout.record ?? "", ...textsIn(outline, withEdits(layout, edits))],
    headings: ({ edit }) => [`${NAMES} ${edit.item}.${edit.index}`],
  });
  const names = new Map([...chosen].map(([{ edit }, literals]) => [edit, literals.join(" ")]));
  // A literal holds no quote or backslash, so a marker within JSON leaves it valid.
  return edits.map((edit) =>
    names.get(edit) && edit.text
      ? { ...edit, text: edit.text.replace(markerOf(edit), `$&${NAMES} ${names.get(edit)}`) }
      : edit,
  );
}

function* origins({ outline, items, prior }: Removed): Generator<Origin> {
  for (const item of items.toReversed()) {
    const entry = at(outline.entries, item);
    const number = `#${item}`;
    for (const part of entry.parts.toReversed()) {
      if (part.type !== "call" && part.type !== "result") continue;
      const call = part.type === "call" ? part : outline.callOf.get(part);
      let label: string | undefined;
      yield {
        number,
        text: textOf(part),
        weight: WEIGHTS[part.type],
        label: () => (label ??= call ? labelCall(call) : "a tool"),
      };
    }
    const speaker = entry.role === "user" ? "user" : "assistant";
    const { text } = entry;
    if (text) yield { number, text, weight: WEIGHTS[speaker], label: () => `${speaker} message` };
  }
  // A name in an earlier line of activity was not listed again among that record's references.
  for (const line of [...prior.references, ...prior.activity].reverse()) {
    const [head = ""] = line.split(/ [⇒→]/, 1);
    yield { number: "", text: line, weight: WEIGHTS.prior, label: () => excerpt(head, PRIOR_LABEL_LENGTH) };
  }
}

/** The words of an edit's own marker. Text around it may look alike, and may be JSON. */
function markerOf({ item }: Edit): RegExp {
  return new RegExp(`\\[contextfold \\w+ [\\d,]+ \\w+ of item ${item}\\b[\\w .]*(?=\\])`);
}

/** What the items that a layout sends say. Notes that came back with them are about to be replaced. */
function* textsIn({ entries, visibleFrom }: Outline, layout: Layout): Generator<string> {
  for (const item of sentItems(layout, entries.length)) {
    if (item < visibleFrom) continue;
    const { parts, blocks } = at(entries, item);
    for (const [index, part] of parts.entries()) {
      const edit = layout.edits[item]?.[index];
      if (edit !== null && blocks[index] !== "host-notes") yield edit ?? contentOf(part);
    }
  }
}

function textOf(part: Part): string {
  return part.type === "call" ? part.input.replace(ARGUMENT_NAME, "$1") : contentOf(part);
}
