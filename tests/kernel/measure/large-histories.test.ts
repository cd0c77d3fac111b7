import { describe, expect, it } from "vitest";
import { call, requestOf, setUp, TASK, toolSteps } from "../../support/conversation.ts";
import { DIALECTS } from "../../support/dialects/index.ts";
import { prose } from "../../support/text.ts";

describe.each(DIALECTS)("a history far above the window, for $name", (dialect) => {
  it("is reported at about its size, though its start is denser than its end", async () => {
    const digits = (tokens, seed) =>
      prose(tokens, seed).replace(/[a-m]/g, (letter) => letter.charCodeAt(0) % 10);
    const dense = Array.from({ length: 400 }, (_, n) => ({
      calls: [call(`d${n}`, 40 + (n % 7) * 30, digits)],
    }));
    const request = requestOf(dialect, [{ user: TASK }, ...dense, ...toolSteps(200, 100)]);
    const { compactor } = setUp(dialect);
    const { report } = await compactor.prepare(request);
    const { tokens } = await compactor.inspect(request);
    expect(Math.abs(report.compaction.tokensBefore / tokens - 1)).toBeLessThan(0.1);
  });
});
