import { describe, expect, it } from "vitest";
import { Lru } from "../../../packages/core/src/util/lru.ts";

const HOUR = 60 * 60 * 1000;
/** A value with this lifetime has expired as soon as it is set, so no test needs a clock. */
const EXPIRED = 0;

describe("eviction", () => {
  // Three values of 1,000 bytes fit, with their keys and slots. Four do not.
  it.each([
    ["keeps what fits", "set a, set b, set c", "abc"],
    ["evicts the oldest value", "set a, set b, set c, set d", "bcd"],
    ["counts reading as a use", "set a, set b, set c, get a, set d", "acd"],
    ["counts writing again as a use, and its size once", "set a, set b, set c, set a, set d", "acd"],
    ["frees the room of a deleted value", "set a, set b, set c, delete b, set d", "acd"],
    ["evicts as many values as a large one needs", "set a, set b, set c, set d 2000", "cd"],
    ["evicts nothing for a value that can never fit", "set a, set b, set c 5000", "ab"],
    ["forgets the old value if the new one can never fit", "set a, set b, set a 5000", "b"],
  ])("%s", (_, steps, kept) => {
    const cache = new Lru(3500);
    for (const [method, key, bytes = 1000] of steps.split(", ").map((step) => step.split(" "))) {
      if (method === "set") cache.set(key, key, Number(bytes));
      else cache[method](key);
    }
    expect([..."abcd"].map((key) => cache.get(key) ?? "").join("")).toBe(kept);
  });

  it("counts the size of a key", () => {
    const cache = new Lru(3500);
    const key = "k".repeat(2000);
    cache.set(key, "value", 8);
    expect(cache.get(key)).toBeUndefined();
  });
});

describe("expiry", () => {
  it.each([
    ["keeps a value that has no lifetime", [undefined], "value"],
    ["keeps a value within its lifetime", [HOUR], "value"],
    ["hides a value at the end of its lifetime", [EXPIRED], undefined],
    ["lets a new value outlive an expired one", [EXPIRED, undefined], "value"],
    ["lets a new value expire before the old one would", [HOUR, EXPIRED], undefined],
  ])("%s", (_, lifetimes, expected) => {
    const cache = new Lru(3500);
    for (const ttlMs of lifetimes) cache.set("key", "value", 8, ttlMs);
    expect(cache.get("key")).toBe(expected);
  });

  it("does not count reading an expired value as a use", () => {
    const cache = new Lru(2500);
    cache.set("expired", 1, 1000, EXPIRED);
    cache.set("live", 2, 1000);
    cache.get("expired");
    cache.set("new", 3, 1000);
    expect(cache.get("live")).toBe(2);
  });
});

describe("findLast", () => {
  it.each([
    [[], undefined],
    [["missing"], undefined],
    [["one", "two"], 2],
    [["two", "one"], 1],
    [["one", "missing"], 1],
    [["one", "expired"], 1],
    [["one", "zero"], 0],
  ])("under the keys %j, finds %s", (keys, expected) => {
    const cache = new Lru(3500);
    for (const [value, key] of ["zero", "one", "two"].entries()) cache.set(key, value);
    cache.set("expired", 3, 8, EXPIRED);
    expect(cache.findLast(keys)).toBe(expected);
  });

  it("counts only the value that it finds as used", () => {
    const cache = new Lru(3500);
    for (const key of "abc") cache.set(key, key, 1000);
    cache.findLast(["b", "a"]);
    cache.set("d", "d", 1000);
    expect([cache.get("a"), cache.get("b")]).toEqual(["a", undefined]);
  });
});
