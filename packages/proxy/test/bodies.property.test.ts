import * as fc from "fast-check";
import { expect, it } from "vitest";
import { Bodies } from "../src/json/bodies.ts";

const PADDING = "x".repeat(40_000);
const items = fc.array(fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'a"\\,:[]{}é字\n') }), {
  maxLength: 8,
});
const textOf = (messages, indent) =>
  JSON.stringify({ system: PADDING, tools: [{ messages: [] }], messages, n: 1 }, null, indent);

it("reads and writes what JSON.parse does, whatever was sent before", async () => {
  await fc.assert(
    fc.property(items, items, items, fc.constantFrom(0, 1), (shared, one, other, indent) => {
      const bodies = new Bodies();
      for (const messages of [[...shared, ...one], [...shared, ...other], shared]) {
        const text = textOf(messages, indent);
        const { request, write } = bodies.read(Buffer.from(text), "");
        expect(request).toEqual(JSON.parse(text));
        const view = { ...request, messages: [{ added: true }, ...request.messages.slice(1)] };
        expect(JSON.parse(write(view))).toEqual(view);
      }
    }),
    { seed: 20, numRuns: 150 },
  );
});

it("refuses what JSON.parse refuses, also after the undamaged body", async () => {
  const text = textOf([{ a: "1" }, { b: [2] }, {}, { c: '"' }, { d: 3 }, 45, { e: null }], 0);
  await fc.assert(
    fc.property(
      fc.integer({ min: PADDING.length, max: text.length }),
      fc.constantFrom("", ...',:"[]{} 1'),
      fc.nat(1),
      (at, added, removed) => {
        const bodies = new Bodies();
        bodies.read(Buffer.from(text), "");
        const damaged = text.slice(0, at) + added + text.slice(at + removed);
        const attempt = (read) => {
          try {
            return read();
          } catch {
            return "refused";
          }
        };
        expect(attempt(() => bodies.read(Buffer.from(damaged), "").request)).toEqual(
          attempt(() => JSON.parse(damaged)),
        );
      },
    ),
    { seed: 20, numRuns: 1500 },
  );
});

it("gives the same objects for items that were sent before, but only to the same tenant", () => {
  const bodies = new Bodies();
  const fifth = (count, tenant) =>
    bodies.read(
      Buffer.from(
        textOf(
          Array.from({ length: count }, (_, n) => ({ n })),
          0,
        ),
      ),
      tenant,
    ).request.messages[4];
  const first = fifth(5, "a");
  expect([fifth(7, "a") === first, fifth(7, "b") === first]).toEqual([true, false]);
});

it("keeps a large number in an item that is edited", () => {
  const { request, write } = new Bodies().read(
    Buffer.from('{"input":[{"a":{"id":9007199254740993},"b":0}]}'),
    "",
  );
  const edited = { input: [{ ...request.input[0], b: 1 }] };
  expect(String(write(edited))).toBe('{"input":[{"a":{"id":9007199254740993},"b":1}]}');
});
