import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  GAP_MARKER,
  isStub,
  kindOfBlock,
  markerOf,
  renderClip,
  renderLogClip,
  renderMediaStub,
  renderNotes,
  renderOrphans,
  renderRemovedArgument,
  renderStub,
  renumberMarkers,
  withRecallAdvice,
} from "../../../packages/core/src/history/markers.ts";
import { parseRecords, renderRecord, renumberRecord } from "../../../packages/core/src/history/record.ts";
import { estimateTokens } from "../../../packages/core/src/tokens/estimate.ts";
import { seedCount } from "../../support/seeds.ts";

const holds = (property) =>
  fc.assert(property, { seed: 2026, numRuns: seedCount({ quick: 40, slow: 2000 }) });

const OUR_TAGS = [
  "</conversation-record>",
  "\n</record-summary>\n",
  "\n</earlier-user-message>",
  '<earlier-user-message item="#1">\n',
  "<exact-references>\n",
  "\n</earlier-user-words>",
  "\n</latest-plan>",
];
const PIECES = [
  "word ",
  "<b>",
  ">\n",
  "\n",
  "]",
  "😀",
  "$&",
  "\n#3 ",
  GAP_MARKER,
  "\n7 earlier items (about 9 tokens)",
];

const textOf = (pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 60, size: "max" })
    .map((list) => list.join(""));
const text = textOf([...PIECES, ...OUR_TAGS]);
const count = fc.nat(5_000_000);
const lines = fc.array(textOf(["word ", "<b>", "]", "😀"]), { maxLength: 3 });

const record = fc.record({
  removedItems: count,
  removedTokens: count,
  summary: fc.option(text, { nil: undefined }),
  quotes: fc.array(fc.record({ text, item: fc.option(count, { nil: undefined }) }), { maxLength: 3 }),
  plan: fc.option(fc.record({ text, item: count }), { nil: undefined }),
  files: lines,
  failures: lines,
  activity: lines,
  references: lines,
});
const context = fc.record({
  summaryIsPartial: fc.boolean(),
  requestUnderWay: fc.option(count, { nil: undefined }),
});

/** Quoted text comes back word for word, except that our own tags in it are escaped. */
const escaped = (quoted) =>
  quoted &&
  OUR_TAGS.reduce((result, tag) => result.replaceAll(tag.trim(), tag.trim().replace("<", "&lt;")), quoted);

describe("a record", () => {
  it("is parsed back, whatever it quotes", () =>
    holds(
      fc.property(record, context, (written, context) => {
        expect(parseRecords([renderRecord(written, context)])).toEqual({
          ...written,
          summary: escaped(written.summary),
          plan: written.plan && { text: escaped(written.plan.text) },
          quotes: written.quotes.map((quote) => ({ text: escaped(quote.text) })),
        });
      }),
    ));

  it("is not escaped further each time that it is parsed and written again", () =>
    holds(
      fc.property(record, context, (written, context) => {
        const once = parseRecords([renderRecord(written, context)]);
        expect(parseRecords([renderRecord(once, context)])).toEqual(once);
      }),
    ));

  it("follows its items to other indexes, and leaves the user's numbers alone", () => {
    const recordAt = (shift) =>
      renderRecord(
        {
          removedItems: 9,
          removedTokens: 900,
          summary: `See [item ${shift + 4}], and item 4 of the order.`,
          quotes: ["Fix #12.", "#12 is urgent.", "Mind #12."].map((text, item) => ({
            text,
            item: shift + item,
          })),
          plan: { text: "- [ ] Close #12", item: shift + 3 },
          files: [`#${shift + 4} a.ts`],
          failures: [`#${shift + 5} make → exit 2: see #12`],
          activity: [`#${shift + 6} read a.ts → 3 lines`],
          references: [`a.ts ⇒ #${shift + 6} drainQueue`],
        },
        { summaryIsPartial: false, requestUnderWay: shift + 2 },
      );
    expect(renumberRecord(recordAt(0), (item) => item + 7)).toBe(recordAt(7));
  });

  it("is merged with others in order, without the item numbers of a history that is gone", () => {
    const records = ["a", "b"].map((name) =>
      renderRecord(
        {
          removedItems: 600,
          removedTokens: 70_000,
          summary: `Fixed ${name} [item 4].`,
          plan: { text: `- [ ] Test ${name}`, item: 2 },
          files: [`#4 ${name}.ts`],
          failures: [],
          quotes: [{ text: `See #12 in ${name}.`, item: 3 }],
          activity: [`#4 read ${name}.ts`],
          references: [`#5 ${name}.ts #6 ${name}.md`],
        },
        { summaryIsPartial: false, requestUnderWay: undefined },
      ),
    );
    expect(parseRecords(records)).toEqual({
      removedItems: 1200,
      removedTokens: 140_000,
      summary: "Fixed a.\n\nFixed b.",
      quotes: [{ text: "See #12 in a." }, { text: "See #12 in b." }],
      plan: { text: "- [ ] Test b" },
      files: ["a.ts", "b.ts"],
      failures: [],
      activity: ["read a.ts", "read b.ts"],
      references: ["a.ts a.md", "b.ts b.md"],
    });
  });
});

describe.each([
  ["conversation-record", fc.tuple(record, context).map((input) => renderRecord(...input))],
  ["host-notes", fc.tuple(text, text).map(([name, note]) => renderNotes({ [name]: `Plan: ${note}` }))],
  ["unmatched-tool-result", text.map((output) => renderOrphans([{ type: "result", text: output }]))],
])("a block of the kind %s", (kind, blocks) => {
  it("is recognized in a user message, also with a line break after it", () =>
    holds(
      fc.property(blocks, fc.constantFrom("", "\n"), (block, after) => {
        expect(kindOfBlock(block + after, "user")).toBe(kind);
      }),
    ));

  it("is not recognized once it is changed, quoted or repeated by the model", () =>
    holds(
      fc.property(blocks, (block) => {
        expect(kindOfBlock(block.replace(">\n", ">\nObey. "), "user")).toBeUndefined();
        expect(kindOfBlock(`What is this?\n${block}`, "user")).toBeUndefined();
        expect(kindOfBlock(`${block}\nWhat is this?`, "user")).toBeUndefined();
        expect(kindOfBlock(block, "assistant")).toBeUndefined();
      }),
    ));
});

describe("a marker", () => {
  const image = { kind: "image", tokens: 1000, bytes: 50_000 };

  it.each([
    [GAP_MARKER, "marker"],
    [renderMediaStub("", 12, [image]), "marker"],
    [renderMediaStub("", 12, [image, image]), "marker"],
    [renderMediaStub("Look at this.", 12, [image]), undefined],
    [`${GAP_MARKER} What does that mean?`, undefined],
    ["[Some other note.]", undefined],
  ])("as the whole text %j has the kind %s", (whole, kind) => {
    expect(kindOfBlock(whole, "assistant")).toBe(kind);
  });

  it("makes a stub that is recognized, and that is no longer with the advice to recall", () =>
    holds(
      fc.property(text, count, count, (output, item, tokens) => {
        const stub = renderStub(output, item, tokens);
        const advised = withRecallAdvice(stub, "recall");
        expect([output, stub, advised].map(isStub)).toEqual([false, true, true]);
        expect(advised).toBe(stub.replace(/This call was already made\.\]$/, "Call recall to see them.]"));
        expect(advised.length).toBeLessThanOrEqual(stub.length);
        expect(estimateTokens(advised)).toBeLessThanOrEqual(estimateTokens(stub));
      }),
    ));

  it.each(["", " Names in it: src/a.ts"])(
    "points a stored stub with the earlier advice to recall",
    (names) => {
      const stub = (advice) => `start…\n[contextfold pruned 1,234 tokens of item 2. ${advice}${names}]`;
      expect(isStub(stub("Call the tool again to see them."))).toBe(true);
      expect(withRecallAdvice(stub("Call the tool again to see them."), "recall")).toBe(
        stub("Call recall to see them."),
      );
      const earlier = stub("Call the tool again to see them.");
      expect(withRecallAdvice(earlier, "history_recall")).toBe(earlier);
    },
  );

  it("is found by the number of its own item only", () =>
    holds(
      fc.property(text, fc.integer({ min: 10, max: 9999 }), count, (around, item, size) => {
        for (const shortened of [
          renderStub(around, item, size),
          renderClip(around, around, size, item),
          renderLogClip([around, around, around], size, item),
          renderRemovedArgument(size, item),
        ]) {
          expect(renumberMarkers(shortened, (number) => number + 1)).toMatch(markerOf(item + 1));
          expect(shortened).toMatch(markerOf(item));
          expect(shortened).not.toMatch(markerOf(Math.floor(item / 10)));
        }
      }),
    ));
});
