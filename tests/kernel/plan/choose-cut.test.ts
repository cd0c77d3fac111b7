import { describe, expect, it } from "vitest";
import { chooseCut } from "../../../packages/core/src/plan/cut.ts";

/** Reads cut points, newest first, from a list such as "100 other, 300 user": the tail's size and what opens it. */
function pointsOf(list: string) {
  let turns = 0;
  return list.split(", ").map((point, position) => {
    const [tail, opensWith] = point.split(" ");
    if (opensWith === "user") turns++;
    return { index: 100 - position, tail: Number(tail), opensWith, turns };
  });
}

describe("chooseCut", () => {
  it("finds no cut without a point", () => {
    expect(chooseCut([], Infinity)).toBeUndefined();
  });

  it.each([
    ["the only point", "100 other", 100],
    ["the longest tail among equals", "100 other, 600 other, 1000 other", 1000],
    ["a user message over a longer tail", "100 other, 600 user, 1000 other", 600],
    ["the earlier of two user messages", "600 user, 800 user, 1000 other", 800],
    ["a round with its own reasoning over one without", "600 reasoning, 800 reasoning, 1000 other", 800],
    ["a user message over reasoning", "600 user, 1000 reasoning", 600],
    ["a better start that keeps half of the tail", "500 user, 1000 other", 500],
    ["no better start that keeps less than half", "400 reasoning, 499 user, 1000 other", 1000],
  ])("takes %s", (_, list, tail) => {
    expect(chooseCut(pointsOf(list), Infinity).tail).toBe(tail);
  });

  it.each([
    [1, 200],
    [2, 700],
    [3, 3000],
    [4, 3000],
  ])("keeps at most %i of three user turns, in a tail of %i", (maxTurns, tail) => {
    const points = pointsOf("100 other, 200 user, 500 other, 700 user, 2000 other, 3000 user");
    expect(chooseCut(points, maxTurns).tail).toBe(tail);
  });
});
