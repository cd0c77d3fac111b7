import { describe, expect, it } from "vitest";
import { chatSteps, occurrences, requestOf, setUp, TASK, textOf } from "../../support/conversation.ts";
import { chat, responses } from "../../support/dialects/index.ts";
import { expectSound, growthChecker } from "../../support/promise.ts";
import { prose } from "../../support/text.ts";

const RULE = "Never write to the audit tables.";

describe.each([chat, responses])("system items, for $name", (dialect) => {
  /** Adds the note for each turn before its question, for 60 turns. */
  async function play(noteFor) {
    const { compactor, ofType } = setUp(dialect);
    const check = growthChecker(dialect);
    const steps = [{ system: "You are a coding agent." }, ...chatSteps(1), { system: RULE }];
    let prepared: unknown;
    for (let turn = 1; turn <= 60; turn++) {
      steps.push({ system: noteFor(turn) }, { user: `Step ${turn}.` });
      prepared = await compactor.prepare(requestOf(dialect, steps));
      check(prepared);
      expectSound(dialect, prepared.request, 8000, `Step ${turn}.`);
      expect(textOf(prepared.request)).toContain(noteFor(turn));
      steps.push({ say: prose(100, turn) });
    }
    return {
      view: textOf(prepared.request),
      warnings: ofType("warning").map(({ code }) => code),
      starts: ofType("start"),
    };
  }

  it("that are repeated go without a warning, and all that they say stays", async () => {
    const { view, warnings, starts } = await play(
      (turn) => `Mode ${"AB"[turn % 2]}: ${prose(400, turn % 2)}`,
    );
    for (const text of ["You are a coding agent.", RULE, "Mode A", "Mode B"]) expect(view).toContain(text);
    expect([warnings, starts.length < 12]).toEqual([[], true]);
  });

  it("that differ only in figures go before an older rule does", async () => {
    const { view, warnings } = await play((turn) => `It is minute ${turn}. ${prose(200)}`);
    expect([view.includes(RULE), view.includes("minute 1."), warnings]).toEqual([
      true,
      false,
      ["system-dropped"],
    ]);
  });

  it("that all differ go oldest first, with a warning", async () => {
    const { view, warnings } = await play((turn) => prose(200, 100 + turn));
    expect([view.includes("You are a coding agent."), view.includes(prose(200, 101))]).toEqual([true, false]);
    expect(warnings).toEqual(["system-dropped"]);
  });

  it("that are put in front again on every turn go too", async () => {
    const { compactor } = setUp(dialect);
    for (let turns = 1; turns < 60; turns++) {
      const copies = Array(turns).fill({ system: prose(300) });
      const { request } = await compactor.prepare(
        requestOf(dialect, [...copies, ...chatSteps(turns, 50), { user: TASK }]),
      );
      expectSound(dialect, request, 8000, TASK);
      expect(textOf(request)).toContain(prose(300));
    }
  });

  it("come back if one that was left out as a copy now says something else", async () => {
    const { compactor } = setUp(dialect);
    const withFirst = (system) =>
      requestOf(dialect, [
        ...chatSteps(1),
        { system },
        ...chatSteps(30, 300, 1),
        { system: "Be brief." },
        { user: TASK },
      ]);
    expect(occurrences((await compactor.prepare(withFirst("Be brief."))).request, "Be brief.")).toBe(1);
    expect(textOf((await compactor.prepare(withFirst(RULE))).request)).toContain(RULE);
  });
});
