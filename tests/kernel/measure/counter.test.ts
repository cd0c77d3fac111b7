import { describe, expect, it } from "vitest";
import { call, chatSteps, longChat, requestOf, setUp, TASK } from "../../support/conversation.ts";
import { count, countText } from "../../support/count.ts";
import { messages } from "../../support/dialects/index.ts";

describe("an exact counter", () => {
  it("is asked about each item once, and never about a history too large to send", async () => {
    const asked = [];
    const { compactor } = setUp(messages, {
      counter: { countText: (text) => asked.push(text) && countText(text) },
    });
    await compactor.prepare(longChat(messages, 100));
    const { report, request } = await compactor.prepare(
      requestOf(messages, [...chatSteps(100), { user: TASK }, { calls: [call(1)] }]),
    );
    expect(new Set(asked).size).toBe(asked.length);
    expect(asked).not.toContain("Question 0?");
    expect(report.tokens / count(request)).toBeCloseTo(1, 1);
  });

  it("gives way to the estimate, with a warning, when it fails", async () => {
    const { compactor } = setUp(messages, {
      counter: { countRequest: () => Promise.reject(new Error("down")) },
    });
    expect((await compactor.prepare(longChat(messages, 25))).report).toMatchObject({
      compacted: true,
      warnings: [{ code: "counter-failed" }],
    });
  });
});
