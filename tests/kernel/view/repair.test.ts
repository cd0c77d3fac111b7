import { describe, expect, it } from "vitest";
import { call, occurrences, requestOf, setUp, TASK, textOf, toolSteps } from "../../support/conversation.ts";
import { DIALECTS } from "../../support/dialects/index.ts";
import { expectSound, extendsView } from "../../support/promise.ts";

describe.each(DIALECTS)("repair, for $name", (dialect) => {
  it("pairs calls whose ids are reused", async () => {
    const steps = toolSteps(40).map(({ calls }) => ({ calls: [{ ...calls[0], id: "call_0" }] }));
    const { request, report } = await setUp(dialect).compactor.prepare(
      requestOf(dialect, [{ user: TASK }, ...steps]),
    );
    expect(report.warnings).toEqual([]);
    expectSound(dialect, request, 8000, TASK);
  });

  it("mends an interrupted turn and an orphaned result, the same way each time", async () => {
    const broken = [
      { user: "Start" },
      {
        calls: [
          { ...call("a", 5), result: undefined },
          { ...call("b", 5), name: "list" },
        ],
      },
      { user: "Stop." },
      { calls: [{ ...call("c", 5), result: undefined }] },
      { user: TASK },
      { say: "On it." },
      { orphan: "stray output" },
    ];
    const first = await setUp(dialect).compactor.prepare(requestOf(dialect, broken));
    expectSound(dialect, first.request, 8000, TASK);
    expect(first.report).toMatchObject({ compacted: false, warnings: [{ code: "history-mended" }] });
    expect(occurrences(first.request, "was interrupted")).toBe(2);
    expect(textOf(first.request)).toMatch(/not the user's words\.\s+stray output/);
    const later = await setUp(dialect).compactor.prepare(requestOf(dialect, [...broken, ...toolSteps(2)]));
    expect(extendsView(dialect, first.request, later.request)).toBe(true);
  });
});
